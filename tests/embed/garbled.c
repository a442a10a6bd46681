/* Asks about seeded tables and rules, most of them garbled, for AddressSanitizer to watch. It prints two counts. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pyramid.h"

static const char *const RULES[] = {"basic",
                                    "microsoft",
                                    "draw-three passes=3",
                                    "par cover_pairs=yes",
                                    "pysol",
                                    "pysol-triangle",
                                    "pysol-king-tut",
                                    "layout=piles7x4 goal=all",
                                    "draw=2 layout=pyramid6+piles7x1",
                                    "microsoft layout=x.x.x.x.x.x.x.x.x.x/.x.x.x.x.x.x.x.x.x/x.x.x.x.x.x.x.x.x"};
static pyramid_question *const QUESTIONS[] = {pyramid_solve, pyramid_shortest_win, pyramid_fewest_left, pyramid_grade};
static const int32_t STRANGE[] = {0, 0, 0, 1, 6, 13, 14, 24, 52, 53, -1, -2, 256, INT32_MAX, INT32_MIN};
#define ANY(array) (array)[below(sizeof(array) / sizeof *(array))]

static uint64_t luck = 47;

static int below(size_t bound) {
    luck = luck * 6364136223846793005U + 1442695040888963407U;
    return (int)((luck >> 33) % bound);
}

static pyramid_rules *some_rules(void) {
    const char *usual = ANY(RULES);
    /* Of just the right size, so that a read past its end is caught. */
    char *text = strcpy(malloc(strlen(usual) + 1), usual);
    uint64_t covers[28] = {0};
    if (!below(4)) text[below(strlen(text))] = ANY("x./+= 09t\xff");
    for (int slot = 0; slot < 21; slot++)
        covers[slot] = (uint64_t)(1 + below(2) * 2) << (slot + 6 + (slot > 19 ? 0 : 1));
    if (!below(2)) covers[below(28)] ^= (uint64_t)1 << below(64);
    pyramid_rules *rules = pyramid_rules_new(text, below(4) ? NULL : covers, below(9) ? 28 : below(60) - 31, NULL);
    free(text);
    return rules;
}

static pyramid_table some_table(void) {
    pyramid_table table = {.layout_size = 28, .recycles_left = below(3) ? PYRAMID_ALL_RECYCLES : 0};
    int32_t ranks[PYRAMID_DECK] = {0};
    for (int card = 0; card < PYRAMID_DECK; card++) {
        int other = below(card + 1);
        ranks[card] = ranks[other];
        ranks[other] = card % 13 + 1;
    }
    table.waste_size = below(2) * below(25);
    table.stock_size = 24 - table.waste_size;
    memcpy(table.layout, ranks, 28 * sizeof *ranks);
    memcpy(table.waste, ranks + 28, table.waste_size * sizeof *ranks);
    memcpy(table.stock, ranks + 28 + table.waste_size, table.stock_size * sizeof *ranks);
    int32_t *sizes[] = {&table.layout_size, &table.stock_size, &table.waste_size, &table.recycles_left};
    int32_t *cards[] = {table.layout, table.stock, table.waste};
    for (int slips = below(3); slips; slips--) *(below(2) ? ANY(sizes) : ANY(cards) + below(28)) = ANY(STRANGE);
    return table;
}

int main(int total_words, char **words) {
    int answered = 0, refused = 0;
    for (int calls = total_words > 1 ? atoi(words[1]) : 0; calls > 0; calls--) {
        pyramid_rules *rules = some_rules();
        pyramid_table table = some_table();
        pyramid_limits limits = {1 + below(1 << below(16)), below(2) * below(1 << below(24))};
        pyramid_answer answer;
        int is_refused = ANY(QUESTIONS)(rules, &table, &limits, &answer);
        if (is_refused ? answer.verdict || !answer.error[0] : !answer.verdict || answer.error[0]) return 1;
        if (!is_refused && (answer.verdict == PYRAMID_UNKNOWN) != (answer.limit != 0)) return 2;
        refused += is_refused != 0;
        answered += !is_refused;
        pyramid_rules_free(rules);
    }
    printf("%d %d\n", answered, refused);
    return 0;
}
