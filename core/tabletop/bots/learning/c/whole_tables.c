/* Whole games in which every seat plays by the policy, or at random. See whole_tables.py. */

typedef struct {
    Eye eye;
    Game g;
    Minds minds;
    uint64_t *met; /* if wanted, a bit for each circumstance in which the rules have paused */
    int news;
} Table;

enum { MET_BITS = 16 };

EXPORT void *table_new(Run *r, const Lens *lens) {
    Table *t = calloc(1, sizeof(Table));
    if (t) t->eye.r = r, t->eye.lens = t->minds.lens = lens;
    return t;
}

INLINE void note_circumstance(Table *t, uint32_t key) {
    uint32_t bit = slot_for(key) >> (SLOT_BITS - MET_BITS);
    t->news += !(t->met[bit >> 6] >> (bit & 63) & 1);
    t->met[bit >> 6] |= 1ULL << (bit & 63);
}

/* Where each frame stands, which of its locals are above 0, and which variables have been changed. */
static void note_circumstances(Table *t) {
    const Lens *lens = t->eye.lens;
    const int64_t *word = t->g.stack;
    for (int depth = 0; depth < t->g.depth; depth++) {
        const Pause *pause = &lens->pauses[*word++];
        note_circumstance(t, pause->key);
        for (int at = 0; at < pause->held; at++) {
            const Held *held = &lens->held[pause->first_held + at];
            if (!held->holds_cards) note_circumstance(t, mixed(held->sort.key, *word > 0));
            word += 1 + (held->is_list ? *word : 0);
        }
    }
    for (const Variable *v = lens->variables; v < lens->variables + lens->variable_count; v++)
        if (memcmp(t->g.memory + v->offset, lens->first_memory + v->offset, 8 * (size_t)v->count)) note_circumstance(t, v->sort.key);
}

/* Play one game; a seat with no sharpness plays at random. `ending` gets the moves, whether it was
   unfinished, the winners and the scores. `moves` gets a seat, group and value for each, if given. */
static int play_table(Table *t, const Network *net, const float *sharpness, uint64_t seed, int64_t *ending, int64_t *moves) {
    Eye *e = &t->eye;
    Game *g = &t->g;
    e->generator = scramble(seed ^ 0x7AB1E), e->r->work = INT64_MAX;
    int status = start_watched(e->r, g, &t->minds, seed);
    for (ending[0] = 0; !status && !g->over && !(status = next_decision(e, g, &t->minds)); ending[0]++) {
        int thinks = e->count > 1 && sharpness[e->seat];
        int at = thinks ? choose(net, e, g, &t->minds.of[e->seat], sharpness[e->seat]) : (int)below(&e->generator, e->count);
        if (t->met && e->count > 1) note_circumstances(t);
        if (moves) *moves++ = e->seat, *moves++ = e->groups[at], *moves++ = e->values[at];
        status = answer(e, g, &t->minds, at);
    }
    ending[1] = g->unfinished, ending[2] = g->winners;
    memcpy(ending + 3, g->scores, sizeof g->scores);
    return status;
}

/* Play a game for each seed, and count in `played` those before the first that fails. */
EXPORT int table_play(void *table, const Network *net, const float *sharpness, const uint64_t *seeds, int count,
                      int64_t *endings, int64_t *moves, int *played) {
    for (*played = 0; *played < count; ++*played)
        TRY(play_table(table, net, sharpness, seeds[*played], endings + *played * (3 + PLAYERS), moves));
    return DONE;
}

/* Play games from seed 0, until their number or the work is reached. Mark in `novel` those in which
   the rules pause in a new way. */
EXPORT int table_scout(void *table, const Network *net, const float *sharpness, int count, int64_t work, char *novel) {
    Table *t = table;
    uint64_t met[1 << (MET_BITS - 6)] = {0};
    int64_t ending[3 + PLAYERS];
    int status = DONE;
    t->met = met;
    for (int seed = 0; seed < count && work > 0 && (status == DONE || status == FAILED); seed++) {
        t->news = 0, t->eye.work = 0;
        status = play_table(t, net, sharpness, (uint64_t)seed, ending, 0);
        novel[seed] = t->news > 0, work -= work_of(&t->eye);
    }
    t->met = 0;
    return status == FAILED ? DONE : status;
}

/* These let a caller follow a game one move at a time, and see what a seat knows. */

EXPORT int table_start(void *table, uint64_t seed) {
    Table *t = table;
    return start_watched(t->eye.r, &t->g, &t->minds, seed);
}

/* For each card, a set of the pieces that the seat takes it to be among. */
EXPORT void table_belief(void *table, int seat, uint64_t *belief) {
    Table *t = table;
    Mind *m = &t->minds.of[seat];
    look_round(t->eye.lens, m, &t->g, seat);
    for (int card = 0; card < CARDS; card++) {
        Set *pieces = (Set *)belief + card;
        *pieces = has(&m->loose, card) ? both(&m->may_be[card], &m->loose) : (Set){0};
        if (!has(&m->loose, card)) add(pieces, card);
    }
}

/* List a seat's answers, and leave a digest of the position's features and then of each answer's. */
EXPORT int table_describe(void *table, int seat, uint64_t seed, uint32_t *digests) {
    Table *t = table;
    Eye *e = &t->eye;
    TRY(options_watched(e->r, &t->g, &t->minds, seat));
    e->generator = seed;
    take_answers(e, seat);
    describe(e, &t->g, &t->minds.of[seat]);
    for (int at = 0; at <= e->count; at++) digests[at] = digest(at ? e->ends[at - 1] : e->features, e->ends[at]);
    return DONE;
}

EXPORT int table_answer(void *table, int seat, int group, int64_t value) {
    Table *t = table;
    TRY(options_watched(t->eye.r, &t->g, &t->minds, seat));
    return is_listed(t->eye.r, 0, group, value) ? play_watched(t->eye.r, &t->g, &t->minds, seat, group, value) : BROKEN;
}
