/* Playing counterfactuals as counterfactuals.py does, compiled against the game's own game.h. */

enum { LOOK_AHEAD = 12, STEP = 5, MOST_EXCHANGED = 2 };
enum { ASK, SEAT, GROUP, VALUE, IS_CARD };

static int64_t partner_of(const int64_t *pairs, int64_t card) {
    for (int at = 0; at < 2 * MOST_EXCHANGED; at++)
        if (pairs[at] == card) return pairs[at ^ 1];
    return card;
}

static void lay_out_exchanged(Game *g, const Game *start, const int64_t *pairs) {
    game_copy(g, start);
    for (int at = 0; at < 2 * MOST_EXCHANGED && pairs[at] != NONE; at++) {
        int64_t card = pairs[at], partner = pairs[at ^ 1];
        int zone = start->where[card];
        for (int slot = 0; slot < start->size[zone]; slot++)
            if (start->zones[zone][slot] == card) g->zones[zone][slot] = (card_t)partner;
        g->where[partner] = (zone_t)zone;
        g->flags[partner] = start->flags[card];
    }
}

/* `left` holds the steps not yet played, from `first` on. */
static int follow(Run *r, Game *g, const int64_t *steps, int32_t *left, int count,
                  const int64_t *pairs, uint64_t dice, int64_t *adrift) {
    int first = 0, status = DONE;
    for (int at = 0; at < count; at++) left[at] = at;
    while (!status && g->waiting) {
        int seat = __builtin_ctz((uint32_t)g->waiting), found = 0;
        int64_t group = NONE, value = NONE;
        for (int at = first; at < count && at < first + LOOK_AHEAD; at++) {
            const int64_t *step = steps + STEP * left[at];
            if (step[ASK] != g->stack[0] || !(g->waiting >> step[SEAT] & 1)) continue;
            seat = (int)step[SEAT], group = step[GROUP];
            value = step[IS_CARD] ? partner_of(pairs, step[VALUE]) : step[VALUE];
            for (; at > first; at--) left[at] = left[at - 1];
            first++;
            break;
        }
        if ((status = game_options(r, g, seat))) break;
        for (int at = 0; at < r->count && !found; at++)
            found = r->groups[at] == group && r->values[at] == value;
        *adrift += *adrift || (!found && r->count > 1);
        if (!found) {
            int64_t at = below(&dice, r->count);
            group = r->groups[at], value = r->values[at];
        }
        status = game_play(r, g, seat, (int)group, value);
    }
    return status;
}

/* Each ending is: the moves adrift, or NONE if the rules failed; the winners; the scores. */
EXPORT int lab_counterfactuals(Run *r, void *table, void *game, uint64_t seed, const int64_t *steps,
                     int32_t *left, int count, const int64_t *pairs, int wanted, int64_t *endings) {
    const Game *start = r->laid_out;
    Game *g = game;
    for (; wanted > 0; wanted--, pairs += 2 * MOST_EXCHANGED, endings += 2 + PLAYERS) {
        lay_out_exchanged(table, start, pairs);
        r->laid_out = table;
        int status = game_start(r, g, seed);
        r->laid_out = start;
        if (!status) status = follow(r, g, steps, left, count, pairs, seed + 1, endings);
        if (status && status != FAILED) return status;
        if (status) endings[0] = NONE;
        endings[1] = g->winners;
        for (int seat = 0; seat < PLAYERS; seat++) endings[2 + seat] = g->scores[seat];
    }
    return DONE;
}
