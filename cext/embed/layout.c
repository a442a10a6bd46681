/* Which slot lies on which: from the name of a layout, or as an app gives it. */

#include <string.h>

#include "inner.h"

static const char TOO_LARGE[] = "a layout may have %d slots at the most: a larger one needs the Python package";

/* The slots of one block so far. A card is two columns wide. */
typedef struct Block {
    pyramid_rules *rules;
    int first, rows[MOST_LAYOUT_SLOTS], columns[MOST_LAYOUT_SLOTS];
} Block;

/* Slots must come in dealing order. Each lies on those of the row before that it overlaps. */
static int add_slot(Block *block, int row, int column, char *error) {
    int slot = block->rules->size++;
    if (slot == MOST_LAYOUT_SLOTS) return refuse(error, TOO_LARGE, MOST_LAYOUT_SLOTS);
    block->rows[slot] = row;
    block->columns[slot] = column;
    for (int under = block->first; under < slot; under++) {
        int apart = block->columns[under] - column;
        if (block->rows[under] == row - 1 && -1 <= apart && apart <= 1) block->rules->covers[under] |= bit_at(slot);
    }
    return 1;
}

static int add_picture(Block *block, const char *text, const char *end, char *error) {
    int row = 0, column = 0, has_a_slot = 0;
    for (const char *mark = text; mark <= end; mark++, column++) {
        if (mark == end || *mark == '/') {
            if (!has_a_slot) return refuse(error, "the layout's picture, row %d: the row has no slot", row + 1);
            row++;
            column = -1;
            has_a_slot = 0;
        } else if (*mark == 'x' && !(column && mark[-1] == 'x')) {
            if (!add_slot(block, row, column, error)) return 0;
            has_a_slot = 1;
        } else if (*mark != '.') {
            return refuse(
                error,
                "the layout's picture, row %d, column %d: a picture has 'x' for a slot, with a '.' or more between two",
                row + 1, column + 1);
        }
    }
    return 1;
}

/* Moves past a word and the number after it, if they come next. 0 if they do not. */
static int number_after(const char *word, const char **text, const char *end) {
    int number = 0, length = (int)strlen(word);
    if (end - *text <= length || memcmp(*text, word, length)) return 0;
    for (*text += length; *text < end && '0' <= **text && **text <= '9'; ++*text) {
        /* Anything larger than the deck is refused, so it need not be counted. */
        if (number <= PYRAMID_DECK) number = 10 * number + (**text - '0');
    }
    return number;
}

static int add_block(pyramid_rules *rules, const char *text, const char *end, char *error) {
    Block block = {.rules = rules, .first = rules->size};
    if (text < end && (*text == 'x' || *text == '.')) return add_picture(&block, text, end, error);

    int is_a_triangle = text < end && *text == 't', width = number_after("piles", &text, end);
    int height = number_after(width ? "x" : is_a_triangle ? "triangle" : "pyramid", &text, end);
    if (!height || text != end) {
        return refuse(error,
                      "a block of the layout is such as pyramid7, triangle7, piles8x3 or .x/x.x, and + joins them");
    }
    for (int row = 0; row < height; row++) {
        int cards = width ? width : is_a_triangle ? height - row : row + 1;
        for (int card = 0; card < cards; card++) {
            if (!add_slot(&block, row, 2 * card - cards, error)) return 0;
            if (width) rules->reserve |= bit_at(rules->size - 1);
        }
    }
    return 1;
}

int read_layout(pyramid_rules *rules, const char *text, int length, char *error) {
    const char *end = text + length, *plus;
    for (; (plus = memchr(text, '+', end - text)); text = plus + 1) {
        if (!add_block(rules, text, plus, error)) return 0;
    }
    if (!add_block(rules, text, end, error)) return 0;
    if (rules->needs_all || rules->reserve != bit_at(rules->size) - 1) return 1;
    return refuse(error, "the layout is only a reserve, so the goal needs no card: use goal=all");
}

/* The searches were proved, and are tested, for cards in rows that overlap. Covers of another kind are refused. */
int read_covers(pyramid_rules *rules, const uint64_t *covers, int slots, char *error) {
    uint64_t beneath[MOST_LAYOUT_SLOTS];
    int lies_on[MOST_LAYOUT_SLOTS] = {0};
    if (slots < 1) return refuse(error, "covers must have an entry for each slot, and has none");
    if (slots > MOST_LAYOUT_SLOTS) return refuse(error, TOO_LARGE, MOST_LAYOUT_SLOTS);
    for (int slot = slots - 1; slot >= 0; slot--) {
        uint64_t own = covers[slot], further = 0;
        if (own >> slots) return refuse(error, "covers[%d] names a slot that is not one of 0 to %d", slot, slots - 1);
        if (own & (bit_at(slot + 1) - 1)) {
            return refuse(error, "covers[%d] must name only later slots: a card lies on those dealt before it", slot);
        }
        if (__builtin_popcountll(own) > 2) return refuse(error, "covers[%d] names more than two slots", slot);
        for (int cover = slot + 1; cover < slots; cover++) {
            if (!(own & bit_at(cover))) continue;
            further |= beneath[cover];
            if (++lies_on[cover] > 2) return refuse(error, "covers has slot %d lie on more than two slots", cover);
        }
        if (own & further)
            return refuse(error, "covers[%d] names two slots of which one must go before the other", slot);
        beneath[slot] = own | further;
        rules->covers[slot] = own;
    }
    rules->size = slots;
    return 1;
}
