/* Playing the main line of each game, and noting what observations.py does. */

enum { STANDINGS_EVERY = 8, WIDEST_GAP = 40, FINEST = 6 }; /* games; units; bits of a histogram */

/* Who led alone at each quarter of a usual game, and how often that changed. */
typedef struct { int order[PLAYERS], quarter, leaders[QUARTERS], leader, changes; } Standings;

EXPORT void lab_free(void *pointer) {
    Lab *lab = pointer;
    if (lab) free(lab->book.notes), free(lab->book.slots), free(lab->book.noted), free(lab->open_in);
    free(lab);
}

EXPORT void *lab_new(Run *r, const Lens *lens, const Setup *setup) {
    Lab *lab = calloc(1, sizeof(Lab));
    if (!lab || !(lab->open_in = calloc(3 * (size_t)setup->subject_count + 1, sizeof(int32_t)))) return lab_free(lab), (void *)0;
    lab->taken_in = lab->open_in + setup->subject_count, lab->marks = lab->taken_in + setup->subject_count;
    lab->eye.r = r, lab->eye.lens = lab->main.minds.lens = lab->branch.minds.lens = lens, lab->setup = setup;
    return lab;
}

/* Return how many notes there are, or none if there was no room for them all. */
EXPORT int lab_notes(void *pointer, const Note **notes, const Failed **failed) {
    const Lab *lab = pointer;
    *notes = lab->book.notes, *failed = lab->failed;
    return lab->book.is_full ? NONE : lab->book.count;
}

INLINE int32_t rounded(double number) {
    int64_t size = (int64_t)fmin(fabs(number), 1e9), shift = bit_length((uint64_t)size) - FINEST;
    return (int32_t)((shift > 0 ? size >> shift << shift : size) * (number < 0 ? -1 : 1));
}

static int sole_leader(Lab *lab) {
    Eye *e = &lab->eye;
    const int64_t *scores = scores_in(e, &lab->main.g);
    int best = 0, level = 0;
    for (int seat = 1; seat < PLAYERS; seat++)
        if (margin_of(e->lens, seat, scores) > margin_of(e->lens, best, scores)) best = seat;
    for (int seat = 0; seat < PLAYERS; seat++) level |= e->lens->rivals[best] >> seat & 1 && scores[seat] == scores[best];
    return level || !e->lens->rivals[best] ? NONE : best;
}

static void watch_standings(Lab *lab, Standings *s, int every_move) {
    int is_due = s->quarter < QUARTERS - 1 && (int64_t)lab->main.g.moves * QUARTERS >= (int64_t)(s->quarter + 1) * lab->setup->length;
    int leader = is_due || every_move ? sole_leader(lab) : NONE;
    if (is_due) s->leaders[s->quarter++] = leader;
    if (leader != NONE) s->changes += s->leader != NONE && s->leader != leader, s->leader = leader;
}

static void watch_offers(Lab *lab, int chosen) {
    const Eye *e = &lab->eye;
    const Game *g = &lab->main.g;
    const Setup *setup = lab->setup;
    Set met = {0};
    for (int at = 0; e->count > 1 && at < e->count; at++) {
        int card = card_of(e, g, at), zone = card == NONE ? 0 : g->where[card], is_shared = ZONE_OWNER[zone] == NONE;
        if (card == NONE || has(&met, card) || !(seen_by(g, card) >> e->seat & 1)) continue;
        add(&met, card);
        if (is_shared || (ZONE_OWNER[zone] == e->seat && e->lens->is_private[zone]))
            NOTE(lab, card == card_of(e, g, chosen), 1, is_shared ? N_TAKEN : N_PLAYED, setup->design_of[card]);
    }
    for (int zone = 0; zone < ZONES; zone++)
        for (int slot = 0; setup->sells[zone] && slot < g->size[zone]; slot++)
            if (g->zones[zone][slot] != NONE && seen_by(g, g->zones[zone][slot]) >> e->seat & 1)
                add(&lab->in_reach, setup->design_of[g->zones[zone][slot]]);
}

static void keep_step(Lab *lab, int at) {
    const Eye *e = &lab->eye;
    int64_t step[STEP] = {lab->main.g.stack[0], e->seat, e->groups[at], e->values[at], card_of(e, &lab->main.g, at) != NONE};
    if (lab->step_count < MOST_STEPS_KEPT) memcpy(lab->steps + STEP * lab->step_count++, step, sizeof step);
}

static void note_seats(Lab *lab, const Standings *s) {
    const Game *g = &lab->main.g;
    const Setup *setup = lab->setup;
    double fair = g->winners ? 1. / PLAYERS : 0, sign = lab->eye.lens->scale < 0 ? -1 : 1;
    int moved = 0;
    for (int place = 0; place < PLAYERS; place++) {
        int seat = s->order[place];
        double won = share_of(g->winners, seat), outcomes[OUTCOMES], best = -INFINITY;
        NOTE(lab, won, 1, N_WINS, place), NOTE(lab, won - fair, 1, N_PLACE, place), NOTE(lab, won - fair, 1, N_SEAT, seat);
        outcomes_of(lab, g->winners, g->scores, seat, outcomes);
        double win = outcomes[WIN] - setup->usual[WIN], lead = outcomes[LEAD] - setup->usual[LEAD];
        NOTE(lab, win * lead, lead * lead, N_WIN_PER_POINT), NOTE(lab, win * lead, win * win, N_POINT_PER_WIN);
        for (int other = 0; other < PLAYERS; other++)
            if (lab->eye.lens->rivals[seat] >> other & 1) best = fmax(best, sign * (double)g->scores[other]);
        double gap = (sign * (double)g->scores[seat] - best) / setup->gap_unit;
        if (best > -INFINITY) NOTE(lab, 1, 1, N_GAP, place, (int32_t)fmax(fmin(round(gap), WIDEST_GAP), -WIDEST_GAP));
        moved |= seat != place;
    }
    NOTE(lab, moved, 1, N_MOVED_FIRST);
    for (int quarter = 0; quarter < s->quarter; quarter++) {
        double outcomes[OUTCOMES];
        if (s->leaders[quarter] == NONE) continue;
        outcomes_of(lab, g->winners, g->scores, s->leaders[quarter], outcomes);
        NOTE(lab, outcomes[WIN], 1, N_EARLY, quarter + 1);
    }
}

static void note_ending(Lab *lab) {
    const Game *g = &lab->main.g;
    int side = PLAYERS / lab->setup->sides, top = g->winners ? __builtin_ctz((uint32_t)g->winners) : 0;
    double total = 0, margin = INFINITY;
    for (int seat = 0; seat < PLAYERS; seat++) {
        total += (double)g->scores[seat];
        if (lab->eye.lens->rivals[top] >> seat & 1) margin = fmin(margin, fabs((double)g->scores[top] - (double)g->scores[seat]));
    }
    margin = margin < INFINITY ? margin : 0;
    NOTE(lab, g->moves, 1, N_LENGTH), NOTE(lab, 1, 1, N_LENGTHS, rounded(g->moves));
    NOTE(lab, total / PLAYERS, 1, N_SCORE), NOTE(lab, 1, 1, N_SCORES, rounded(total / PLAYERS));
    NOTE(lab, margin, 1, N_MARGIN), NOTE(lab, 1, 1, N_MARGINS, rounded(margin));
    NOTE(lab, __builtin_popcount((uint32_t)g->winners) > side, 1, N_TIES);
    NOTE(lab, g->unfinished, 1, N_UNFINISHED), NOTE(lab, g->winners != 0, 1, N_WON);
}

static void note_cards(Lab *lab, uint64_t seed) {
    Set used = used_cards(lab), designs = {0};
    EACH_CARD(card, used) add(&designs, lab->setup->design_of[card]);
    EACH_CARD(design, designs) NOTE(lab, 1, 1, N_USED, design);
    EACH_CARD(design, lab->in_reach) NOTE(lab, 1, 1, N_IN_REACH, design);
    if (lab->setup->deals) note_luck(lab);
    if (lab->setup->swaps) note_swaps(lab, seed, &used);
}

static int begin_main_line(Lab *lab, uint64_t seed, Standings *s) {
    Run *r = lab->eye.r;
    const Setup *setup = lab->setup;
    Game *g = &lab->main.g;
    lab->eye.generator = eye_seed(seed), lab->dice = ~seed;
    lab->tried_count = lab->step_count = 0, lab->stretch_seat = NONE, lab->in_reach = (Set){0};
    begin_luck(lab);
    for (int seat = 0; seat < PLAYERS; seat++) lab->main.minds.of[seat].loose = (Set){0};
    r->tell = take_lab_news, r->watcher = &lab->main.minds;
    int status = game_start(r, g, seed);
    r->watcher = 0;
    int64_t first = setup->first_player == NONE ? 0 : g->memory[setup->first_player];
    int64_t way = setup->direction == NONE ? setup->usual_direction : g->memory[setup->direction];
    for (int place = 0; place < PLAYERS; place++) s->order[place] = (int)((first + place * way) % PLAYERS + PLAYERS) % PLAYERS;
    return status;
}

static int play_main_line(Lab *lab, const Style *style, uint64_t seed, int every_move) {
    Eye *e = &lab->eye;
    Game *g = &lab->main.g;
    Standings standings = {.leader = NONE};
    TRY(begin_main_line(lab, seed, &standings));
    while (!g->over) {
        TRY(next_decision(e, g, &lab->main.minds));
        int listed = e->r->count, at = decide(lab, &lab->main, style);
        NOTE(lab, listed, 1, N_CHOICES);
        if (lab->setup->deals) credit_last(lab, NONE), move_luck(lab, &lab->luck[e->seat], &lab->unclaimed);
        watch_offers(lab, at), keep_step(lab, at), watch_choice(lab, style, at);
        e->r->tell = take_lab_news, e->r->watcher = &lab->main.minds;
        int status = game_play(e->r, g, e->seat, e->groups[at], e->values[at]);
        e->r->watcher = 0;
        TRY(status);
        if (!g->over && e->lens->running) watch_standings(lab, &standings, every_move);
    }
    if (every_move && e->lens->running) NOTE(lab, standings.changes, 1, N_LEAD_CHANGES);
    NOTE(lab, (double)work_of(e) / 1000, 1, N_PLAIN_WORK);
    note_ending(lab), note_seats(lab, &standings), note_trials(lab), note_cards(lab, seed);
    try_plans(lab, style, seed);
    return DONE;
}

/* A game with nothing tried in it. Each side in turn has the first style, and its rivals the second. */
static int play_contest(Lab *lab, const Style *styles, uint64_t seed, int seat, int64_t *moves, int *count) {
    Eye *e = &lab->eye;
    Line *line = &lab->main;
    e->generator = eye_seed(seed);
    TRY(start_watched(e->r, &line->g, &line->minds, seed));
    while (!line->g.over) {
        TRY(next_decision(e, &line->g, &line->minds));
        int at = decide(lab, line, &styles[e->lens->rivals[seat] >> e->seat & 1]);
        if (moves) *moves++ = e->seat, *moves++ = e->groups[at], *moves++ = e->values[at], ++*count;
        TRY(answer(e, &line->g, &line->minds, at));
    }
    double outcomes[OUTCOMES];
    outcomes_of(lab, line->g.winners, line->g.scores, seat, outcomes);
    if (!moves) NOTE(lab, outcomes[WIN], 1, N_CONTEST), NOTE(lab, outcomes[LEAD], 1, N_CONTEST_SCORE);
    return DONE;
}

static void note_failure(Lab *lab, int64_t number) {
    Failed *failed = lab->failed;
    while (failed < lab->failed + MOST_FAILURES - 1 && failed->count && failed->site != lab->eye.r->site) failed++;
    if (!failed->count++) failed->number = number, failed->site = lab->eye.r->site;
}

/* Play the games with these numbers: each with its experiments, or as a contest of two styles. */
EXPORT int lab_play(void *pointer, const Style *styles, int is_contest, uint64_t seed, int64_t first, int64_t end) {
    Lab *lab = pointer;
    for (int64_t number = first; number < end; number++) {
        uint64_t game = scramble(seed + (uint64_t)number);
        lab->eye.work = 0, lab->eye.r->work = INT64_MAX;
        int status = is_contest ? play_contest(lab, styles, game, (int)(number % PLAYERS), 0, 0)
                                : play_main_line(lab, styles, game, number % STANDINGS_EVERY == 0);
        if (status == FAILED) turn_page(&lab->book, 0), note_failure(lab, number);
        else TRY(status);
        if (lab->eye.r->stop) return STOPPED;
        NOTE(lab, (double)work_of(&lab->eye) / 1000 + (status ? FAILURE_WORK / 1000 : 0), 1, N_WORK);
        turn_page(&lab->book, 1);
    }
    return DONE;
}

/* The moves of one of those games, up to its end or to where the rules fail, and its seed. */
EXPORT int lab_moves(void *pointer, const Style *styles, uint64_t *seed, int64_t number, int64_t *moves, int *count) {
    *seed = scramble(*seed + (uint64_t)number);
    int status = play_contest(pointer, styles, *seed, (int)(number % PLAYERS), moves, count);
    return status == FAILED ? DONE : status;
}
