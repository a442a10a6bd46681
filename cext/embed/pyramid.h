/* Exact answers about Pyramid solitaire, for a table whose cards are all known.
 *
 * The library keeps no state of its own. Any number of threads may ask at once, and may share one pyramid_rules.
 */

#ifndef PYRAMID_H
#define PYRAMID_H

#include <stdint.h>

#ifndef PYRAMID_API
#define PYRAMID_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PYRAMID_DECK = 52,
    PYRAMID_MOST_MOVES = 2756,
    PYRAMID_ERROR_SIZE = 256,
    /* In a table. */
    PYRAMID_GAP = 0,
    PYRAMID_ALL_RECYCLES = -1,
    /* In a move, any card that is not in a slot. */
    PYRAMID_STOCK = -1,
    PYRAMID_WASTE = -2,
    PYRAMID_NO_CARD = -3
};
/* A verdict. An answer with an error has none of these three. */
enum { PYRAMID_WINNABLE = 1, PYRAMID_UNWINNABLE, PYRAMID_UNKNOWN };
/* A level. It is 0 for a deal that cannot be won, or whose level a limit left unknown: the verdict says which. */
enum { PYRAMID_EASY = 1, PYRAMID_MEDIUM, PYRAMID_HARD, PYRAMID_EXPERT, PYRAMID_MASTER };
/* The limit that ended a search, or else 0. */
enum { PYRAMID_NODE_LIMIT = 1, PYRAMID_MEMORY_LIMIT };
/* The kind of a move. */
enum { PYRAMID_PAIR, PYRAMID_KING, PYRAMID_DRAW, PYRAMID_RECYCLE };

typedef struct pyramid_rules pyramid_rules;

/* Ranks are 1 to 13. The layout is in dealing order, and both piles are listed from the top. */
typedef struct pyramid_table {
    int32_t layout_size, stock_size, waste_size;
    int32_t recycles_left;
    int32_t layout[PYRAMID_DECK], stock[PYRAMID_DECK], waste[PYRAMID_DECK];
} pyramid_table;

/* 0 is the default: any number of nodes, and 256 MB. */
typedef struct pyramid_limits {
    int64_t nodes, bytes;
} pyramid_limits;

typedef struct pyramid_move {
    int8_t kind, cards[2];
} pyramid_move;

/* A number that is not known is -1. After a limit, the moves are the best line so far. */
typedef struct pyramid_answer {
    double casual_odds;
    int64_t nodes;
    int32_t verdict, limit, cards_left, level, declines, total_moves;
    char error[PYRAMID_ERROR_SIZE];
    pyramid_move moves[PYRAMID_MOST_MOVES];
} pyramid_answer;

/* `text` is a preset with any options, such as "microsoft passes=2 layout=pyramid6".
 *
 * `covers` may be NULL. Otherwise it takes the place of the layout, and has a mask for each of the `slots`: bit j of
 * covers[i] says that slot j lies on slot i. For bad rules it returns NULL, and writes the cause in any `error`.
 * Making rules takes as long as many verdicts, so make them once.
 */
PYRAMID_API pyramid_rules *pyramid_rules_new(const char *text, const uint64_t *covers, int32_t slots,
                                             char error[PYRAMID_ERROR_SIZE]);
PYRAMID_API void pyramid_rules_free(pyramid_rules *rules);

/* Each question fills the answer, and returns 0. For bad input it returns -1, and the answer has only its `error`.
 * `limits` may be NULL.
 */
typedef int pyramid_question(const pyramid_rules *rules, const pyramid_table *table, const pyramid_limits *limits,
                             pyramid_answer *answer);

/* The verdict, and the moves of some win. */
PYRAMID_API pyramid_question pyramid_solve;
/* The same, with a win in the fewest moves. */
PYRAMID_API pyramid_question pyramid_shortest_win;
/* The verdict, the best score as `cards_left`, and moves that reach it. */
PYRAMID_API pyramid_question pyramid_fewest_left;
/* For the start of a deal: the verdict, the `level`, the `casual_odds` and the fewest `declines`. */
PYRAMID_API pyramid_question pyramid_grade;

#ifdef __cplusplus
}
#endif

#endif
