/* What the C of the interface and questions.pyx hand to each other, once it has all been checked. */

#ifndef PYRAMID_INNER_H
#define PYRAMID_INNER_H

#include <stdarg.h>
#include <stdio.h>

#include "pyramid.h"
/* build.py writes this from the Python package: the presets, the largest layout, and the bounds of the levels. */
#include "generated.h"

enum { UNLIMITED_PASSES = 0, KING_RANK = 13, COPIES_OF_A_RANK = 4 };

struct pyramid_rules {
    int draw, passes, stock_playable, waste_playable, needs_all, cover_pairs, opening_draw;
    int size;
    uint64_t covers[PYRAMID_DECK];
    /* The slots of piles, which only the goal "all" needs. */
    uint64_t reserve;
    /* The search's tables for the layout. */
    void *layout;
};

/* The ranks in dealing order, and a bit for each of those places whose card is still in play. */
typedef struct Position {
    unsigned char ranks[PYRAMID_DECK];
    uint64_t remaining;
    int waste_size, recycles;
} Position;

typedef enum Question { A_VERDICT, A_SHORTEST_WIN, A_BEST_SCORE, A_GRADE } Question;

/* Writes the cause, and returns 0 for "not good". */
__attribute__((format(printf, 2, 3))) static inline int refuse(char *error, const char *cause, ...) {
    va_list values;
    va_start(values, cause);
    vsnprintf(error, PYRAMID_ERROR_SIZE, cause, values);
    va_end(values);
    return 0;
}

static inline uint64_t bit_at(int place) { return (uint64_t)1 << place; }

int read_rules(pyramid_rules *rules, const char *text, const uint64_t *covers, int slots, char *error);
int read_layout(pyramid_rules *rules, const char *text, int length, char *error);
int read_covers(pyramid_rules *rules, const uint64_t *covers, int slots, char *error);
int read_table(Position *position, const pyramid_rules *rules, const pyramid_table *table, char *error);
int make_it_a_start(Position *position, const pyramid_rules *rules, const pyramid_table *table, char *error);

/* From questions.pyx. The layout is NULL if there is no memory, and is freed by `free`. */
void *new_layout(pyramid_rules *rules);
void answer_question(Question question, pyramid_rules *rules, Position *position, int64_t nodes, int64_t bytes,
                     pyramid_answer *answer);

#endif
