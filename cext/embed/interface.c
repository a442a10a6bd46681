/* The functions of pyramid.h. Every language comes through them, so all input is checked here and nowhere else. */

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "inner.h"

static const int64_t USUAL_BYTES = (int64_t)256 << 20;

pyramid_rules *pyramid_rules_new(const char *text, const uint64_t *covers, int32_t slots,
                                 char error[PYRAMID_ERROR_SIZE]) {
    char unheard[PYRAMID_ERROR_SIZE];
    pyramid_rules read = {0};
    error = error ? error : unheard;
    error[0] = '\0';
    if (!read_rules(&read, text ? text : "", covers, slots, error)) return NULL;

    pyramid_rules *rules = malloc(sizeof read);
    read.layout = rules ? new_layout(&read) : NULL;
    if (!read.layout) {
        free(rules);
        refuse(error, "there is no memory for the rules");
        return NULL;
    }
    *rules = read;
    return rules;
}

void pyramid_rules_free(pyramid_rules *rules) {
    if (rules) free(rules->layout);
    free(rules);
}

static int is_good(Position *position, Question question, const pyramid_rules *rules, const pyramid_table *table,
                   pyramid_limits limits, char *error) {
    if (!rules || !table) return refuse(error, "the rules and the table must not be null");
    if (limits.nodes < 0) return refuse(error, "the node limit must be a whole number above 0");
    if (limits.bytes < 0) return refuse(error, "the memory limit must be a whole number of bytes above 0");
    if (!read_table(position, rules, table, error)) return 0;
    return question != A_GRADE || make_it_a_start(position, rules, table, error);
}

static int ask(Question question, const pyramid_rules *rules, const pyramid_table *table, const pyramid_limits *given,
               pyramid_answer *answer) {
    pyramid_limits limits = given ? *given : (pyramid_limits){0, 0};
    Position position;
    if (!answer) return -1;
    memset(answer, 0, offsetof(pyramid_answer, moves));
    answer->casual_odds = answer->cards_left = answer->declines = -1;
    if (!is_good(&position, question, rules, table, limits, answer->error)) return -1;
    answer_question(question, (pyramid_rules *)rules, &position, limits.nodes ? limits.nodes : INT64_MAX,
                    limits.bytes ? limits.bytes : USUAL_BYTES, answer);
    return 0;
}

int pyramid_solve(const pyramid_rules *rules, const pyramid_table *table, const pyramid_limits *limits,
                  pyramid_answer *answer) {
    return ask(A_VERDICT, rules, table, limits, answer);
}

int pyramid_shortest_win(const pyramid_rules *rules, const pyramid_table *table, const pyramid_limits *limits,
                         pyramid_answer *answer) {
    return ask(A_SHORTEST_WIN, rules, table, limits, answer);
}

int pyramid_fewest_left(const pyramid_rules *rules, const pyramid_table *table, const pyramid_limits *limits,
                        pyramid_answer *answer) {
    return ask(A_BEST_SCORE, rules, table, limits, answer);
}

int pyramid_grade(const pyramid_rules *rules, const pyramid_table *table, const pyramid_limits *limits,
                  pyramid_answer *answer) {
    return ask(A_GRADE, rules, table, limits, answer);
}
