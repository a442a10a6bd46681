// Stands in for an app's people, to test audiences on. These simulated players share no code with the library's four.
// Usage: stand_ins RULES AUDIENCE ATTEMPTS PICTURE < deals. It prints the wins of each deal, which is a line of 52 ranks.
// RULES is microsoft, waste-only or draw-three. AUDIENCE is hasty, mixed or skilled. PICTURE is the layout.
#include <algorithm>
#include <cstdio>
#include <random>
#include <string>
#include <vector>
using namespace std;

enum { STOCK = 52, WASTE };
struct Take { int one, other; };  // a slot, STOCK, WASTE or -1
mt19937 luck(1);
double chance() { return luck() / 4294967296.0; }
int packet = 1, passes = 3;
bool stock_counts = true;
int total_slots;
vector<int> covers[52];
bool lies_under[52][52];

void lay_out(const string &picture) {
    vector<int> rows, columns;
    int row = 0, column = 0;
    for (char mark : picture) {
        if (mark == 'x') rows.push_back(row), columns.push_back(column);
        if (mark == '/') row++, column = 0; else column++;
    }
    total_slots = rows.size();
    for (int upper = total_slots - 1; upper >= 0; upper--)
        for (int cover = upper + 1; cover < total_slots; cover++) {
            if (rows[cover] != rows[upper] + 1 || abs(columns[cover] - columns[upper]) > 1) continue;
            covers[upper].push_back(cover);
            for (int lower = cover; lower < total_slots; lower++)
                lies_under[lower][upper] |= lower == cover || lies_under[lower][cover];
        }
}

struct Game {
    vector<int> slots, stock, waste;  // 0 is a gap, and a pile's top is last
    bool is_open(int slot) const {
        return slots[slot] && none_of(covers[slot].begin(), covers[slot].end(), [&](int at) { return slots[at]; });
    }
    int rank(int at) const { return at < 0 ? 0 : at < STOCK ? slots[at] : at == STOCK ? stock.back() : waste.back(); }
    vector<Take> takes() const {
        vector<int> shown;
        for (int slot = total_slots - 1; slot >= 0; slot--) if (is_open(slot)) shown.push_back(slot);
        if (stock_counts && !stock.empty()) shown.push_back(STOCK);
        if (!waste.empty()) shown.push_back(WASTE);
        vector<Take> found;
        for (size_t a = 0; a < shown.size(); a++) {
            if (rank(shown[a]) == 13) found.push_back({shown[a], -1});
            for (size_t b = a + 1; b < shown.size(); b++)
                if (rank(shown[a]) + rank(shown[b]) == 13) found.push_back({shown[a], shown[b]});
        }
        return found;
    }
    void make(Take take) {
        for (int at : {take.one, take.other})
            if (at == STOCK) stock.pop_back(); else if (at == WASTE) waste.pop_back(); else if (at >= 0) slots[at] = 0;
    }
    // The pyramid cards that have no partner left outside their own line of cover.
    int orphans() const {
        int total = 0;
        for (int slot = 0; slot < total_slots; slot++) {
            if (!slots[slot] || slots[slot] == 13) continue;
            int wanted = 13 - slots[slot];
            int found = count(stock.begin(), stock.end(), wanted) + count(waste.begin(), waste.end(), wanted);
            for (int other = 0; other < total_slots && !found; other++)
                found += slots[other] == wanted && !lies_under[other][slot] && !lies_under[slot][other];
            total += !found;
        }
        return total;
    }
    // The most pyramid cards that go in so many more takes, with no draw.
    int chain(int depth) const {
        int best = 0;
        for (Take take : depth ? takes() : vector<Take>()) {
            Game next = *this;
            next.make(take);
            best = max(best, (take.one < STOCK) + (take.other >= 0 && take.other < STOCK) + next.chain(depth - 1));
        }
        return best;
    }
};

// 0 takes the first match from the bottom right. 1 looks for chains. 2 also shuns orphans, and spares talon pairs.
bool wins(Game game, int kind, double slips) {
    for (int pass = 1, idle = 0; count(game.slots.begin(), game.slots.end(), 0) < total_slots;) {
        Take best{-1, -1};
        double most = 0;
        for (Take take : game.takes()) {
            if (chance() < slips) continue;
            Game next = game;
            next.make(take);
            double worth = 1;
            if (kind) worth += chance() + (take.one < STOCK) + (take.other >= 0 && take.other < STOCK) + next.chain(1);
            if (kind == 2 && next.orphans() > game.orphans()) worth = -1;
            if (kind == 2 && take.one >= STOCK && take.other >= 0 && chance() < 0.7) worth = -1;
            if (worth > most) best = take, most = worth;
        }
        if (best.one >= 0) {
            game.make(best), idle = 0;
        } else if (!game.stock.empty()) {
            for (int card = 0; card < packet && !game.stock.empty(); card++)
                game.waste.push_back(game.stock.back()), game.stock.pop_back();
        } else if (pass++ < passes && ++idle < 3) {
            game.stock.assign(game.waste.rbegin(), game.waste.rend()), game.waste.clear();
        } else {
            return false;
        }
    }
    return true;
}

int main(int, char **words) {
    string rules = words[1], audience = words[2];
    lay_out(words[4]);
    stock_counts = rules == "microsoft";
    if (rules == "draw-three") packet = 3, passes = 1000;
    for (vector<int> ranks(52); scanf("%d", &ranks[0]) == 1;) {
        for (int place = 1; place < 52; place++) if (scanf("%d", &ranks[place]) != 1) return 1;
        Game game{{ranks.begin(), ranks.begin() + total_slots}, {ranks.rbegin(), ranks.rend() - total_slots}, {}};
        int won = 0;
        for (int attempt = 0; attempt < stoi(words[3]); attempt++) {
            double skill = audience == "hasty" ? chance() * 0.5 : audience == "mixed" ? chance() : 0.6 + chance() * 0.4;
            won += wins(game, min(int(skill * 3), 2), 0.15 * (1 - skill));
        }
        printf("%d\n", won);
    }
}
