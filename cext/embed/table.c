/* From a table as an app holds it to a position of the search. One that cannot occur is refused. */

#include "inner.h"

static int check_sizes(const pyramid_rules *rules, const pyramid_table *table, char *error) {
    int room = PYRAMID_DECK - rules->size;
    if (table->layout_size != rules->size) {
        return refuse(error, "the layout has %d entries, and these rules have %d slots", table->layout_size,
                      rules->size);
    }
    if (table->stock_size < 0 || table->waste_size < 0 || table->stock_size > room - table->waste_size) {
        return refuse(error, "the stock and the waste have %d and %d cards, and together may have 0 to %d",
                      table->stock_size, table->waste_size, room);
    }
    return 1;
}

static int put(Position *position, int place, const char *part, const int32_t *cards, int index, char *error) {
    if (cards[index] < 1 || cards[index] > KING_RANK)
        return refuse(error, "%s[%d] is no rank from 1 to 13", part, index);
    position->ranks[place] = (unsigned char)cards[index];
    position->remaining |= bit_at(place);
    return 1;
}

/* The talon comes last in the deal: the waste from its bottom, and then the stock from its top. */
static int put_the_cards(Position *position, const pyramid_table *table, char *error) {
    int first_of_stock = PYRAMID_DECK - table->stock_size;
    for (int slot = 0; slot < table->layout_size; slot++) {
        if (table->layout[slot] != PYRAMID_GAP && !put(position, slot, "layout", table->layout, slot, error)) return 0;
    }
    for (int index = 0; index < table->stock_size; index++) {
        if (!put(position, first_of_stock + index, "stock", table->stock, index, error)) return 0;
    }
    for (int index = 0; index < table->waste_size; index++) {
        if (!put(position, first_of_stock - 1 - index, "waste", table->waste, index, error)) return 0;
    }
    return 1;
}

/* The cards that are gone fill the empty places, since the search wants a whole deal. */
static int put_the_gone(Position *position, char *error) {
    int copies[KING_RANK + 1] = {0};
    for (int place = 0; place < PYRAMID_DECK; place++) copies[position->ranks[place]]++;
    for (int rank = 1; rank <= KING_RANK; rank++) {
        if (copies[rank] > COPIES_OF_A_RANK) {
            return refuse(error, "the table has %d cards of rank %d, and a deck has four", copies[rank], rank);
        }
    }
    for (int rank = 1, partner = KING_RANK - 1; rank < partner; rank++, partner--) {
        if (copies[rank] != copies[partner]) {
            return refuse(error, "cards go in pairs, but the table has %d of rank %d and %d of rank %d", copies[rank],
                          rank, copies[partner], partner);
        }
    }
    for (int place = 0, rank = 1; place < PYRAMID_DECK; place++) {
        if (position->ranks[place]) continue;
        while (copies[rank] == COPIES_OF_A_RANK) rank++;
        position->ranks[place] = (unsigned char)rank;
        copies[rank]++;
    }
    return 1;
}

static int check_gaps(const Position *position, const pyramid_rules *rules, char *error) {
    for (int slot = 0; slot < rules->size; slot++) {
        uint64_t covers = rules->covers[slot] & position->remaining;
        if (covers && !(position->remaining & bit_at(slot))) {
            return refuse(error, "layout[%d] cannot be a gap while slot %d lies on it", slot, __builtin_ctzll(covers));
        }
    }
    return 1;
}

static int read_recycles(Position *position, const pyramid_rules *rules, int left, char *error) {
    int is_unlimited = rules->passes == UNLIMITED_PASSES;
    if (left != PYRAMID_ALL_RECYCLES && is_unlimited) {
        return refuse(error, "recycles_left must be left at all, since these rules have unlimited passes");
    }
    if (left != PYRAMID_ALL_RECYCLES && (left < 0 || left >= rules->passes)) {
        return refuse(error, "recycles_left must be a whole number from 0 to %d under these rules", rules->passes - 1);
    }
    /* Each card needs one recycle at the most, so a deck of them is as good as unlimited. */
    position->recycles = is_unlimited ? PYRAMID_DECK : left == PYRAMID_ALL_RECYCLES ? rules->passes - 1 : left;
    return 1;
}

int read_table(Position *position, const pyramid_rules *rules, const pyramid_table *table, char *error) {
    *position = (Position){.waste_size = table->waste_size};
    return check_sizes(rules, table, error) && put_the_cards(position, table, error) && put_the_gone(position, error) &&
           check_gaps(position, rules, error) && read_recycles(position, rules, table->recycles_left, error);
}

/* Where the rules have an opening draw, the table may be from before it or after it. */
int make_it_a_start(Position *position, const pyramid_rules *rules, const pyramid_table *table, char *error) {
    int stock_size = PYRAMID_DECK - rules->size;
    int drawn = !rules->opening_draw ? 0 : rules->draw < stock_size ? rules->draw : stock_size;
    int has_recycled = table->recycles_left != PYRAMID_ALL_RECYCLES && table->recycles_left != rules->passes - 1;
    int has_drawn = table->waste_size && table->waste_size != drawn;
    if (position->remaining != bit_at(PYRAMID_DECK) - 1 || has_drawn || has_recycled) {
        return refuse(error, "a grade is about the start of a deal, and this is a game in progress");
    }
    position->waste_size = drawn;
    return 1;
}
