/* The calls of game.h, around the generated `begin`, `resume` and `judge`. */

static int judge_game(Run *r, const void *game) {
    r->fuel = FUEL;
    TRY(judge(r, (Game *)game));
    r->winners = (int32_t)r->value;
    r->work -= FUEL - r->fuel;
    return DONE;
}

/* The rules ran until they gave this status. */
static int come_to_rest(Run *r, Game *g, int status) {
    if (status == PAUSED) {
        if (r->stop) return STOPPED;
        if (g->moves < MAX_MOVES) return DONE;
        g->unfinished = 1;
    } else if (status != OVER) {
        return status ? status : BROKEN;
    }
    g->over = 1;
    g->waiting = g->depth = g->used = 0;
    TRY(judge_game(r, g));
    for (int seat = 0; seat < PLAYERS; seat++) g->scores[seat] = r->scores[seat];
    g->winners = r->winners;
    return r->stop ? STOPPED : DONE;
}

/* Decisions are made at random, without pausing, until the game has had `until` moves. */
static int go_on(Run *r, Game *g, int mode, int until) {
    r->mode = mode, r->until = until, r->fuel = FUEL;
    return come_to_rest(r, g, g->depth ? resume(r, g, pop_frame(g)) : begin(r, g));
}

static int is_waiting(const Game *g, int seat) {
    return 0 <= seat && seat < PLAYERS && g->waiting >> seat & 1;
}

static int start(Run *r, void *game, uint64_t seed) {
    Game *g = game;
    game_copy(g, r->laid_out);
    g->generator = seed;
    return go_on(r, g, ANSWER, 0);
}

static int options(Run *r, const void *game, int seat) {
    Game *g = (Game *)game;
    if (!is_waiting(g, seat)) return BROKEN;
    r->mode = LIST, r->seat = seat;
    return resume(r, g, g->stack);
}

static int play(Run *r, void *game, int seat, int group, int64_t value) {
    Game *g = game;
    if (!is_waiting(g, seat)) return BROKEN;
    r->seat = seat, r->group = group, r->value = value;
    return go_on(r, g, ANSWER, 0);
}

static int play_until(Run *r, void *game, int moves) {
    Game *g = game;
    if (g->over) return DONE;
    if (g->depth) r->seat = game_next_seat(g);
    return go_on(r, g, PICK, (int)least(moves, MAX_MOVES));
}

static int play_out(Run *r, void *game) { return play_until(r, game, MAX_MOVES); }

#ifdef gauge_of
static int gauge(Run *r, const void *game, int index, int seat, int card, int zone) {
    r->fuel = FUEL;
    TRY(gauge_of(r, (Game *)game, index, seat, card, zone));
    r->work -= FUEL - r->fuel;
    return DONE;
}
#else
static int gauge(Run *r, const void *game, int index, int seat, int card, int zone) { return BROKEN; }
#endif

EXPORT void tabletop_prepare(Run *r) {
    r->gauge = gauge;
    r->work = INT64_MAX;
    r->start = start, r->options = options, r->play = play;
    r->play_out = play_out, r->play_until = play_until, r->judge = judge_game;
}

/* Play copies of a game out, each drawing where the last left off, and add up their moves. */
EXPORT int tabletop_play_outs(Run *r, const void *root, void *scratch, int64_t count, int64_t *moves) {
    Game *g = scratch;
    for (uint64_t generator = ((const Game *)root)->generator; count > 0; count--) {
        game_copy(g, root);
        g->generator = generator;
        TRY(play_out(r, g));
        generator = g->generator;
        *moves += g->moves - ((const Game *)root)->moves;
    }
    return DONE;
}
