/* Reads a preset and its options, written as the Python package writes them: "microsoft passes=2". */

#include <string.h>

#include "inner.h"

enum {
    DRAW,
    PASSES,
    STOCK_PLAYABLE,
    WASTE_PLAYABLE,
    GOAL,
    COVER_PAIRS,
    OPENING_DRAW,
    LAYOUT,
    WASTES,
    CELLS,
    FACE_DOWN
};
static const char *const OPTIONS[] = {"draw",   "passes",      "stock_playable", "waste_playable",
                                      "goal",   "cover_pairs", "opening_draw",   "layout",
                                      "wastes", "cells",       "face_down"};
enum { TOTAL_OPTIONS = sizeof OPTIONS / sizeof *OPTIONS, LONGEST_SHOWN = 40, LONGEST_TEXT = 20000 };

/* A part of a text. */
typedef struct Word {
    const char *start;
    int length;
} Word;
/* For "%.*s". */
#define SHOWN(word) ((word).length < LONGEST_SHOWN ? (word).length : LONGEST_SHOWN), (word).start

static int is(Word word, const char *text) {
    return (size_t)word.length == strlen(text) && !memcmp(word.start, text, word.length);
}

static Word next_word(const char **text) {
    *text += strspn(*text, " ");
    Word word = {*text, (int)strcspn(*text, " ")};
    *text += word.length;
    return word;
}

/* -1 for a word that is no whole number of up to nine digits. */
static int number_in(Word word) {
    int number = 0;
    if (word.length < 1 || word.length > 9) return -1;
    for (int at = 0; at < word.length; at++) {
        if (word.start[at] < '0' || word.start[at] > '9') return -1;
        number = 10 * number + (word.start[at] - '0');
    }
    return number;
}

/* Sorts the words of a text into its `preset` and the `values` of its options. */
static int split(const char *text, Word *preset, Word *values, char *error) {
    for (Word word = next_word(&text); word.length; word = next_word(&text)) {
        const char *equals = memchr(word.start, '=', word.length);
        if (!equals) {
            if (preset->start) return refuse(error, "'%.*s' is a second preset, or lacks its value", SHOWN(word));
            *preset = word;
            continue;
        }
        Word name = {word.start, (int)(equals - word.start)};
        int option = 0;
        while (option < TOTAL_OPTIONS && !is(name, OPTIONS[option])) option++;
        if (option == TOTAL_OPTIONS) return refuse(error, "unknown rule option '%.*s'", SHOWN(name));
        if (values[option].start) return refuse(error, "the rule option %s is given twice", OPTIONS[option]);
        values[option] = (Word){equals + 1, word.length - name.length - 1};
    }
    return 1;
}

static int read_switch(int *value, const Word *values, int option, char *error) {
    *value = is(values[option], "yes");
    if (*value || is(values[option], "no")) return 1;
    return refuse(error, "%s must be yes or no, not '%.*s'", OPTIONS[option], SHOWN(values[option]));
}

static int read_values(pyramid_rules *rules, const Word *values, char *error) {
    int face_down; /* An answer here knows every card, so it makes no difference. */
    rules->draw = number_in(values[DRAW]);
    rules->passes = is(values[PASSES], "unlimited") ? UNLIMITED_PASSES : number_in(values[PASSES]);
    rules->needs_all = is(values[GOAL], "all");
    if (rules->draw < 1 || rules->draw > 3) {
        return refuse(error, "draw must be 1, 2 or 3, not '%.*s'", SHOWN(values[DRAW]));
    }
    if (rules->passes < 1 && !is(values[PASSES], "unlimited")) {
        return refuse(error, "passes must be from 1 to 999999999, or unlimited, not '%.*s'", SHOWN(values[PASSES]));
    }
    if (!rules->needs_all && !is(values[GOAL], "pyramid")) {
        return refuse(error, "goal must be 'pyramid' or 'all', not '%.*s'", SHOWN(values[GOAL]));
    }
    if (!is(values[WASTES], "1")) {
        return refuse(error, "wastes must be 1, not '%.*s': several wastes need the Python package",
                      SHOWN(values[WASTES]));
    }
    if (!is(values[CELLS], "0")) {
        return refuse(error, "cells must be 0, not '%.*s': a cell needs the Python package", SHOWN(values[CELLS]));
    }
    if (!read_switch(&rules->stock_playable, values, STOCK_PLAYABLE, error) ||
        !read_switch(&rules->waste_playable, values, WASTE_PLAYABLE, error) ||
        !read_switch(&rules->cover_pairs, values, COVER_PAIRS, error) ||
        !read_switch(&rules->opening_draw, values, OPENING_DRAW, error) ||
        !read_switch(&face_down, values, FACE_DOWN, error)) {
        return 0;
    }
    if (rules->stock_playable || rules->waste_playable) return 1;
    return refuse(error, "at least one of stock_playable and waste_playable must be true");
}

int read_rules(pyramid_rules *rules, const char *text, const uint64_t *covers, int slots, char *error) {
    Word preset = {0}, values[TOTAL_OPTIONS] = {{0}}, no_preset = {0}, usual[TOTAL_OPTIONS] = {{0}};
    if (strlen(text) > LONGEST_TEXT) return refuse(error, "the rules may have %d characters at the most", LONGEST_TEXT);
    if (!text[strspn(text, " ")] && !covers)
        return refuse(error, "the rules are missing: the presets are " PRESET_NAMES);
    if (!split(text, &preset, values, error)) return 0;
    if (covers && values[LAYOUT].start) return refuse(error, "give a layout or covers, not both");

    /* With no preset named, the options change the first. */
    int number = 0;
    while (preset.start && number < TOTAL_PRESETS && !is(preset, PRESETS[number].name)) number++;
    if (number == TOTAL_PRESETS)
        return refuse(error, "unknown rules '%.*s': the presets are " PRESET_NAMES, SHOWN(preset));
    if (!split(PRESETS[number].options, &no_preset, usual, error)) return 0;
    for (int option = 0; option < TOTAL_OPTIONS; option++) {
        if (!values[option].start) values[option] = usual[option];
    }

    if (!read_values(rules, values, error)) return 0;
    if (covers) return read_covers(rules, covers, slots, error);
    return read_layout(rules, values[LAYOUT].start, values[LAYOUT].length, error);
}
