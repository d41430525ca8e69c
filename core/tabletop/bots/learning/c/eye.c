/* What a seat has before it at a decision, and the means to write that down as features. */

enum { MOST_WORLDS = 4, MOST_MATCHES = 8, STATE_ROOM = 768, ANSWER_ROOM = 384 };
/* Places whose cards count one by one; in pairs with another of them; and in pairs with any. */
enum { SMALL = 16, FEW = 6, TINY = 2 };
enum { UNSEEN, PICKED };       /* the first two places */
enum { DENSE = 1000, HIDDEN, MINE, NOT_MINE };

/* `find_rows` puts the row in place of the slot; or if there is none yet, the slot's complement. */
typedef struct { union { uint32_t slot; int32_t row; }; float value; } Feature;

/* An imagined world, with how things stand in it before the answer. */
typedef struct {
    World world;
    float margin, own, advice;
    int64_t readings[MOST_READINGS];
    char offered[MOST_ANSWERS];
} Trial;

typedef struct Eye {
    Run *r;
    const Lens *lens;
    /* For a seat that is held to a `plan`: this drops answers, and names the plan for the policy. */
    void (*sift)(struct Eye *, const Game *);
    void *plan;
    uint32_t plan_key;
    uint64_t generator;
    int64_t work; /* about the nanoseconds spent, beside the rules' own fuel */
    Finding *group_findings, *reading_findings;

    int seat, count; /* the answers, in the real game */
    int32_t groups[MOST_ANSWERS];
    int64_t values[MOST_ANSWERS];

    const Mind *mind;
    const Standpoint *standpoints;
    Unknowns unknowns;
    Trial trials[MOST_WORLDS];
    int trial_count;
    Game after, further;
    float best_next, best_nexts[MOST_ANSWERS];

    Set places[MOST_PLACES], possible[PLAYERS]; /* cards known to be there; that a seat may hold */
    uint32_t patterns[MOST_PLACES];             /* the ranks in a place of few cards, added up */
    int filled[MOST_PLACES], sizes[MOST_PLACES], filled_count;
    struct { uint32_t key; int aspect; int64_t value; } matches[MOST_MATCHES];
    int match_count;
    Set gauged[MOST_ASPECTS];
    int64_t gauges[MOST_ASPECTS][CARDS];

    /* The position's features end at ends[0], and each answer's at the next. */
    Feature *next, *limit, *ends[MOST_ANSWERS + 1];
    Feature features[STATE_ROOM + MOST_ANSWERS * ANSWER_ROOM + 1];
} Eye;

INLINE int64_t work_of(const Eye *e) { return e->work + (INT64_MAX - e->r->work); }

/* Return the status. The rules keep no fuel when they fail, and at a limit they burnt it all. */
INLINE int charged(Eye *e, int status) {
    if (RARELY(status == FAILED) && e->r->site != NONE && e->lens->is_limit[e->r->site]) e->work += FUEL;
    return status;
}

INLINE uint32_t mixed(uint32_t key, int64_t value) {
    key = (key ^ (uint32_t)value) * 0x9E3779B1u;
    return key ^ key >> 15;
}

INLINE uint32_t slot_for(uint32_t key) { return key * 0x85EBCA6Bu >> (32 - SLOT_BITS); }

INLINE void emit(Eye *e, uint32_t key, float value) {
    *e->next = (Feature){{slot_for(key)}, value};
    e->next += e->next < e->limit;
}

INLINE int bit_length(uint64_t number) { return 64 - __builtin_clzll(number | 1); }

/* Each small number is a class of its own, and larger ones fall in ever wider classes. */
INLINE int class_of(int64_t number) {
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    int class = size <= 32 ? (int)size : size < 128 ? 29 + (int)size / 8 : 38 + bit_length(size);
    return number < 0 ? -class : class;
}

/* In proportion at first, and ever flatter. */
INLINE float squashed(float number) { return number / (6 + fabsf(number) / 4); }

INLINE void emit_number(Eye *e, uint32_t key, int64_t number, float share) {
    emit(e, mixed(key, class_of(number)), share);
    if (number && number > INT64_MIN + 1) emit(e, mixed(key, DENSE), share * squashed((float)number));
}

INLINE int seat_after(int64_t seat, int me) { return seat < 0 ? NONE : (int)((seat - me + PLAYERS) % PLAYERS); }

/* 0 for the seat itself, 1 for an ally and 2 for a rival. */
INLINE int side_of(const Eye *e, int seat) { return seat == e->seat ? 0 : 1 + (e->lens->rivals[e->seat] >> seat & 1); }

INLINE int is_known(const Eye *e, int card) { return !has(&e->mind->loose, card); }

INLINE uint32_t rank_key(const Lens *lens, int card) { return mixed(mixed(DENSE, lens->ranks[card]), DENSE); }

/* Patterns are so many that they would take every row, so they share a few. */
INLINE uint32_t pattern_key(uint32_t key, uint32_t pattern) { return mixed(DENSE, mixed(key, pattern) >> 17); }

/* Any value but a number, as the seat would name it. */
static int64_t name_of(const Eye *e, int type, int64_t value) {
    if (value < 0) return NONE;
    switch (type) {
    case T_PLAYER: return seat_after(value, e->seat);
    case T_CARD: return value < CARDS && is_known(e, (int)value) ? e->lens->design_keys[value] : HIDDEN;
    case T_ZONE: return value < ZONES ? e->standpoints[value].key : HIDDEN;
    case T_SQUARE: return mixed((uint32_t)name_of(e, T_ZONE, value / MAX_SLOTS), value % MAX_SLOTS);
    }
    return value;
}

INLINE void emit_value(Eye *e, uint32_t key, int type, int64_t value, float share) {
    if (type == T_NUMBER) emit_number(e, key, value, share);
    else if (type != T_TRUTH || value) emit(e, mixed(key, name_of(e, type, value)), share);
}

/* A gauge that fails gives none. */
static int64_t gauge_in(Eye *e, const Game *g, int gauge, int card, int zone) {
    e->work += 25;
    return charged(e, e->r->gauge(e->r, g, gauge, e->seat, card, zone)) ? NONE : e->r->value;
}

/* A card's aspect, in the first imagined world. */
INLINE int64_t aspect_of(Eye *e, int index, int card) {
    const Aspect *a = &e->lens->aspects[index];
    const Game *g = &e->trials->world.g;
    if (a->printed) return a->printed[card];
    if (a->gauge == NONE) {
        int shown = a->shown == TO_ALL || (a->shown == TO_OWNER && is_known(e, card));
        return shown ? g->memory[a->offset + card] : NONE;
    }
    if (!has(&e->gauged[index], card)) add(&e->gauged[index], card), e->gauges[index][card] = gauge_in(e, g, a->gauge, card, 0);
    return e->gauges[index][card];
}

INLINE int64_t aspect_name(const Eye *e, const Aspect *a, int64_t value) {
    if (a->own != NONE) return value == e->trials->world.g.memory[a->own + e->seat] ? MINE : NOT_MINE;
    return a->sort.type == T_NUMBER ? class_of(value) : name_of(e, a->sort.type, value);
}

/* All that play has made of a known card. A word that a gauge gives is left out, as it is often
   only a trait under another name. */
static uint32_t look_of(Eye *e, int card) {
    uint32_t look = 0;
    for (int at = e->lens->printed_aspects; at < e->lens->aspect_count; at++) {
        const Aspect *a = &e->lens->aspects[at];
        if (a->gauge == NONE || a->sort.type != T_WORD) look = mixed(look + 1, aspect_name(e, a, aspect_of(e, at, card)));
    }
    return look;
}

/* Our side's mean score less theirs, in usual margins. */
static float margin_of(const Lens *lens, int seat, const int64_t *scores) {
    double margin = 0;
    for (int other = 0; other < PLAYERS; other++) margin += lens->stakes[PLAYERS * seat + other] * (double)scores[other];
    return (float)margin;
}

/* What a finished game is worth, as in payoffs.py, with `win` for a win. */
static float worth_of(const Lens *lens, const Game *g, int seat, double win) {
    double prize = !(g->winners >> seat & 1) ? -win : g->winners & lens->rivals[seat] ? 0 : win;
    return margin_of(lens, seat, g->scores) + (float)prize;
}

/* The scores as they stand, if they can be read. */
static const int64_t *scores_in(Eye *e, const Game *g) {
    static const int64_t level[PLAYERS];
    if (g->over) return g->scores;
    if (!e->lens->running) return level;
    int64_t before = e->r->work;
    int status = charged(e, game_judge(e->r, g));
    e->work += 20 * PLAYERS - (before - e->r->work) * 2 / 3; /* scoring burns fuel faster than play */
    return status ? level : e->r->scores;
}

INLINE float advice_in(Eye *e, const Game *g) {
    return e->lens->advice == NONE ? 0 : (float)(gauge_in(e, g, e->lens->advice, 0, 0) / fabs(e->lens->scale));
}

INLINE int64_t reading_in(Eye *e, const Game *g, const Reading *reading) {
    return gauge_in(e, g, reading->gauge, 0, reading->zone + e->seat % reading->zones);
}

INLINE const Group *group_of(const Lens *lens, const Game *g, int group) {
    return &lens->groups[lens->pauses[g->stack[0]].first_group + group];
}

INLINE int slot_of(const Game *g, int card) {
    int slot = 0;
    while (g->zones[g->where[card]][slot] != card) slot++;
    return slot;
}
