/* Deal a game of a level from the app's own shuffle, give a hint, and notice a lost game.
 *
 *     cc examples/in_an_app.c -I FOLDER -L FOLDER -lpyramid -Wl,-rpath,FOLDER
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pyramid.h"

static pyramid_table shuffled_table(void) {
    pyramid_table table = {.layout_size = 28, .stock_size = 24, .recycles_left = PYRAMID_ALL_RECYCLES};
    int32_t ranks[PYRAMID_DECK];
    for (int card = 0; card < PYRAMID_DECK; card++) {
        int other = rand() % (card + 1);
        ranks[card] = other < card ? ranks[other] : 0;
        ranks[other] = card % 13 + 1;
    }
    memcpy(table.layout, ranks, 28 * sizeof *ranks);
    memcpy(table.stock, ranks + 28, 24 * sizeof *ranks);
    return table;
}

static void draw(pyramid_table *table) {
    memmove(table->waste + 1, table->waste, table->waste_size++ * sizeof *table->waste);
    table->waste[0] = table->stock[0];
    memmove(table->stock, table->stock + 1, --table->stock_size * sizeof *table->stock);
}

int main(void) {
    static const char *const KINDS[] = {"pair", "king", "draw", "recycle"};
    pyramid_answer answer;
    pyramid_limits limits = {.nodes = 100000};
    pyramid_table table;
    pyramid_rules *rules = pyramid_rules_new("basic", NULL, 0, answer.error);
    if (!rules) return fprintf(stderr, "%s\n", answer.error), 1;

    do {
        table = shuffled_table();
        if (pyramid_grade(rules, &table, &limits, &answer)) return fprintf(stderr, "%s\n", answer.error), 1;
    } while (answer.level != PYRAMID_MEDIUM);
    printf("A medium deal, with casual odds of %.0f%%\n", 100 * answer.casual_odds);

    pyramid_shortest_win(rules, &table, &limits, &answer);
    printf("Hint: %s, the first of %d moves\n", KINDS[answer.moves[0].kind], (int)answer.total_moves);

    /* This player only draws. */
    while (answer.verdict != PYRAMID_UNWINNABLE && table.stock_size) {
        draw(&table);
        pyramid_solve(rules, &table, NULL, &answer);
    }
    if (answer.verdict == PYRAMID_UNWINNABLE) printf("The game is lost after %d draws\n", (int)table.waste_size);
    pyramid_rules_free(rules);
    return 0;
}
