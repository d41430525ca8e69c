/* Learning from games against itself: an actor and a critic, with generalised advantages.

   Each thread has a `Pupil`, which adds its slopes up as whole numbers. So a batch teaches the
   same, whichever threads played its games. */

enum { MOST_STEPS = 1000, FEATURE_ROOM = 1 << 20, LANE_ROOM = 1 << 15 };
enum { GAME_WORK = 50000000, FAILURE_WORK = 100000 }; /* the most for a game; the cost of a failure */
#define GRAIN 8192.f           /* whole numbers for each unit of slope */
#define PARTS 1024.            /* and for each unit of a sum */
#define PATIENCE .998f         /* what a gain is worth for each own decision that it is put off */
#define SLIGHT .2f             /* a slope that is too small to be worth adding every time */
#define MEMORY_OF_SLOPES .995f /* how much of a row's past slopes counts after each step */
#define DAMPING 30.f           /* keeps a rare feature's steps small */
#define SCATTER .001f          /* a hundredth of how far a new row's lanes lie from 0 */

/* A decision of the game in progress. Its answers' odds, ends and lanes follow from `first`. */
typedef struct {
    int seat, count, chosen, first;
    float worth, margin, advice;
    Feature *features;
    Lanes value;
} Step;

typedef struct {
    Eye eye;
    Game g;
    Minds minds;
    Sums sums;
    Step steps[MOST_STEPS];
    Lanes lanes[LANE_ROOM];
    float odds[LANE_ROOM];
    int ends[LANE_ROOM];
    Feature features[FEATURE_ROOM];
    Ints policy[MOST_ROWS + 1][VECTORS], value[MOST_ROWS + 1][VALUE_VECTORS];
    char taught[MOST_ROWS + 1]; /* bit 0 for the policy, and bit 1 for the value */
    uint64_t met[1 << (SLOT_BITS - 6)]; /* slots that have no row yet */
} Pupil;

INLINE float within(float x, float most) { return x > most ? most : x >= -most ? x : x < 0 ? -most : 0; }

EXPORT void *pupil_new(Run *r, const Lens *lens) {
    Pupil *p = calloc(1, sizeof(Pupil));
    if (p) p->eye.r = r, p->eye.lens = p->minds.lens = lens;
    return p;
}

EXPORT void learner_free(void *pupil_or_table) { free(pupil_or_table); }

/* Hand over the sums so far, and start them again. */
EXPORT void pupil_sums(void *pupil, Sums *sums) {
    Pupil *p = pupil;
    p->sums.work = work_of(&p->eye);
    *sums = p->sums, p->sums = (Sums){0};
    p->eye.work = 0, p->eye.r->work = INT64_MAX;
}

INLINE void teach_rows(Pupil *p, Ints *table, int vectors, int bit, const Lanes *slope,
                       const Feature *f, const Feature *end) {
    Floats lanes[VECTORS];
    EACH_VECTOR(vectors) lanes[v] = slope->v[v] * GRAIN;
    p->eye.work += 2 * (end - f);
    for (; f < end; f++) {
        int row = f->row;
        if (RARELY(row < 0)) {
            p->met[~row >> 6] |= 1ULL << (~row & 63);
            continue;
        }
        p->taught[row] |= (char)bit;
        EACH_VECTOR(vectors) table[vectors * row + v] += __builtin_convertvector(lanes[v] * f->value, Ints);
    }
}

static void teach_step(Pupil *p, const Lesson *lesson, const Step *step, float surprise) {
    const float *odds = p->odds + step->first + 1;
    const int *ends = p->ends + step->first;
    const Lanes *lanes = p->lanes + step->first;
    float logs[MOST_ANSWERS], entropy = 0, advantage = within(surprise / lesson->spread, 5);
    for (int at = 0; at < step->count; at++) entropy -= odds[at] * (logs[at] = odds[at] > 1e-4f ? logf(odds[at]) : -9.2f);
    Lanes of_position = {0}, slope;
    int taught = 0;
    for (int at = 0; at < step->count; at++) {
        float by = advantage * ((at == step->chosen) - odds[at]) - lesson->curiosity * odds[at] * (logs[at] + entropy);
        if (fabsf(by) < SLIGHT) { /* taken now and then at full size, which is as good and quicker */
            if (fabsf(by) * (1 << 24) <= SLIGHT * (float)below(&p->eye.generator, 1 << 24)) continue;
            by = by > 0 ? SLIGHT : -SLIGHT;
        }
        slope_of(lanes, &lanes[at + 1], by, &of_position, &slope), taught = 1;
        teach_rows(p, *p->policy, VECTORS, 1, &slope, step->features + ends[at], step->features + ends[at + 1]);
    }
    if (taught) teach_rows(p, *p->policy, VECTORS, 1, &of_position, step->features, step->features + ends[0]);
    EACH_VECTOR(VALUE_VECTORS) slope.v[v] = ABOVE_ZERO(step->value.v[v], BENT[v > 0] * advantage);
    slope.v[0] += PLAIN * advantage;
    teach_rows(p, *p->value, VALUE_VECTORS, 2, &slope, step->features, step->features + ends[0]);
}

INLINE float ending_for(Eye *e, const Game *g, int seat) {
    return g->over ? worth_of(e->lens, g, seat, e->lens->win) : margin_of(e->lens, seat, scores_in(e, g));
}

/* Go back through each seat's decisions, and reward each by how much better things went than the
   critic foresaw. A gain by the advice counts too, for as long as the lesson says. */
static void teach_game(Pupil *p, const Lesson *lesson, int steps) {
    float ahead[PLAYERS], advice[PLAYERS];
    for (int seat = 0; seat < PLAYERS; seat++) {
        p->eye.seat = seat;
        ahead[seat] = ending_for(&p->eye, &p->g, seat), advice[seat] = advice_in(&p->eye, &p->g);
    }
    for (const Step *step = p->steps + steps; step-- > p->steps;) {
        int seat = step->seat;
        float gain = PATIENCE * (ahead[seat] - step->margin) + lesson->advice * (advice[seat] - step->advice);
        float surprise = within(step->margin + gain - step->worth, 1e5f);
        teach_step(p, lesson, step, surprise);
        ahead[seat] = step->worth + lesson->foresight * surprise, advice[seat] = step->advice;
        p->sums.surprise += (int64_t)(PARTS * fabsf(surprise)), p->sums.returns += (int64_t)(PARTS * fabsf(within(gain, 1e5f)));
    }
    p->sums.decisions += steps, p->sums.deals += PLAYERS * (p->minds.shuffles ? p->minds.shuffles : 1);
}

static int take_step(Pupil *p, const Network *net, Step *step) {
    Eye *e = &p->eye;
    describe(e, &p->g, &p->minds.of[e->seat]);
    float *odds = p->odds + step->first + 1;
    score_answers(net, e, p->lanes + step->first, odds);
    to_odds(odds, e->count, 1);
    step->seat = e->seat, step->count = e->count, step->margin = e->trials->margin, step->advice = e->trials->advice;
    step->worth = step->margin + prospects_of(net, e, &step->value);
    for (int at = 0; at <= e->count; at++) p->ends[step->first + at] = (int)(e->ends[at] - e->features);
    memcpy(step->features, e->features, sizeof(Feature) * (size_t)(e->next - e->features));
    return step->chosen = pick_by(odds, e->count, &e->generator);
}

INLINE int begin_game(Pupil *p, uint64_t seed) {
    p->eye.generator = scramble(seed ^ 0x5EED), p->eye.work += 500;
    return start_watched(p->eye.r, &p->g, &p->minds, seed);
}

/* List the answers of whoever is to move. */
INLINE int next_decision(Eye *e, Game *g, Minds *minds) {
    int seat = next_seat(&e->generator, (uint32_t)g->waiting, RACES[g->stack[0]]);
    TRY(options_watched(e->r, g, minds, seat));
    take_answers(e, seat);
    if (e->sift) e->sift(e, g);
    e->work += 150 + 8 * e->count;
    return DONE;
}

INLINE int answer(Eye *e, Game *g, Minds *minds, int at) {
    return play_watched(e->r, g, minds, e->seat, e->groups[at], e->values[at]);
}

/* Without chance, self-play would soon meet only its own favourite games. So half of them open
   with random moves. A game that outgrows the room for its steps is judged as it stands. */
static int learn_game(Pupil *p, const Network *net, const Lesson *lesson, uint64_t seed) {
    Eye *e = &p->eye;
    Step *step = p->steps;
    int64_t until = work_of(e) + GAME_WORK;
    TRY(begin_game(p, seed));
    int opening = e->lens->is_fixed && below(&e->generator, 2) ? (int)below(&e->generator, e->lens->length) : 0;
    step->first = 0, step->features = p->features;
    while (!p->g.over && step < p->steps + MOST_STEPS - 1 && step->first + MOST_ANSWERS < LANE_ROOM &&
           step->features + sizeof e->features / sizeof(Feature) < p->features + FEATURE_ROOM && work_of(e) < until) {
        TRY(next_decision(e, &p->g, &p->minds));
        int at = 0;
        if (p->g.moves < opening) {
            at = (int)below(&e->generator, e->count);
        } else if (e->count > 1) {
            at = take_step(p, net, step);
            step[1].first = step->first + step->count + 1, step[1].features = step->features + (e->next - e->features);
            step++;
        }
        TRY(answer(e, &p->g, &p->minds, at));
    }
    teach_game(p, lesson, (int)(step - p->steps));
    return DONE;
}

INLINE int count_game(Pupil *p, int status) {
    p->sums.games++, p->sums.failed += status == FAILED;
    if (charged(&p->eye, status) == FAILED) p->eye.work += FAILURE_WORK;
    return status == FAILED ? DONE : status;
}

/* Play and learn from games, each with the next number, until that reaches `end`. */
EXPORT int pupil_learn(void *pupil, const Network *net, const Lesson *lesson, uint64_t seed, int64_t *next, int64_t end) {
    for (int64_t number; (number = __atomic_fetch_add(next, 1, __ATOMIC_RELAXED)) < end;)
        TRY(count_game(pupil, learn_game(pupil, net, lesson, scramble(seed + (uint64_t)number))));
    return DONE;
}

/* A seat with no sharpness plays at random. */
static int play_game(Pupil *p, const Network *net, const float *sharpness, uint64_t seed) {
    Eye *e = &p->eye;
    int64_t until = work_of(e) + GAME_WORK;
    TRY(begin_game(p, seed));
    while (!p->g.over && p->g.moves < 3 * MOST_STEPS && work_of(e) < until) {
        TRY(next_decision(e, &p->g, &p->minds));
        int thinks = e->count > 1 && (sharpness[e->seat] || e->group_findings);
        int at = thinks ? choose(net, e, &p->g, &p->minds.of[e->seat], sharpness[e->seat]) : (int)below(&e->generator, e->count);
        TRY(answer(e, &p->g, &p->minds, at));
    }
    return DONE;
}

/* Play games in which each side in turn plays by the policy, and its rivals at random. */
EXPORT int pupil_spar(void *pupil, const Network *net, float ours, int64_t *next, int64_t end) {
    Pupil *p = pupil;
    for (int64_t number; (number = __atomic_fetch_add(next, 1, __ATOMIC_RELAXED)) < end;) {
        int seat = (int)(number % PLAYERS);
        float sharpness[PLAYERS];
        for (int other = 0; other < PLAYERS; other++) sharpness[other] = p->eye.lens->rivals[seat] >> other & 1 ? 0 : ours;
        int status = play_game(p, net, sharpness, scramble((uint64_t)(number / PLAYERS)));
        TRY(count_game(p, status));
        if (status) continue;
        float worth = within(ending_for(&p->eye, &p->g, seat), 1e4f);
        p->sums.worth += (int64_t)(PARTS * worth), p->sums.wins += p->g.over && p->g.winners >> seat & 1;
        p->sums.score += (int64_t)within((float)scores_in(&p->eye, &p->g)[seat], 1e12f);
    }
    return DONE;
}

/* Play a random game, and note what trying each answer, and each reading, is good for. */
EXPORT int pupil_survey(void *pupil, const Network *net, uint64_t seed, Finding *groups, Finding *readings) {
    Pupil *p = pupil;
    static const float at_random[PLAYERS];
    p->eye.group_findings = groups, p->eye.reading_findings = readings;
    int status = play_game(p, net, at_random, scramble(seed));
    p->eye.group_findings = p->eye.reading_findings = 0;
    return count_game(p, status);
}

/* One step for a row, of a size that falls as its slopes add up. */
INLINE void step_row(Floats *row, float *spread, Floats *slope, int vectors, float rate) {
    Floats squares = {0};
    EACH_VECTOR(vectors) squares += slope[v] * slope[v];
    *spread = *spread * MEMORY_OF_SLOPES + total_of(&squares);
    float by = rate / sqrtf(*spread + DAMPING);
    EACH_VECTOR(vectors) row[v] += slope[v] * by;
}

INLINE void gather(Floats *slope, void *const *pupils, int count, int row, int bit) {
    Ints sum[VECTORS] = {0};
    int vectors = bit == 1 ? VECTORS : VALUE_VECTORS;
    for (int at = 0; at < count; at++) {
        Pupil *p = pupils[at];
        Ints *own = bit == 1 ? p->policy[row] : p->value[row];
        if (p->taught[row] & bit) EACH_VECTOR(vectors) sum[v] += own[v], own[v] = (Ints){0};
    }
    EACH_VECTOR(vectors) slope[v] = __builtin_convertvector(sum[v], Floats) / GRAIN;
}

/* Apply what the pupils learned to some rows. */
EXPORT void network_step(Network *net, void *const *pupils, int count, const Lesson *lesson, int first, int end) {
    for (int row = first; row < end; row++) {
        Floats slope[VECTORS];
        int taught = 0;
        for (int at = 0; at < count; at++) taught |= ((Pupil *)pupils[at])->taught[row];
        if (!taught) continue;
        if (taught & 1) {
            gather(slope, pupils, count, row, 1);
            step_row((Floats *)net->policy + VECTORS * row, &net->spreads[2 * row], slope, VECTORS, lesson->rate);
        }
        if (taught & 2) {
            gather(slope, pupils, count, row, 2);
            step_row((Floats *)net->value + VALUE_VECTORS * row, &net->spreads[2 * row + 1], slope, VALUE_VECTORS, lesson->value_rate);
        }
        for (int at = 0; at < count; at++) ((Pupil *)pupils[at])->taught[row] = 0;
    }
}

/* Lanes start a little apart, or they would all learn the same. A gain starts out as good. */
static void add_row(Network *net, uint32_t slot) {
    int row = net->rows[slot] = (uint16_t)++net->count;
    uint64_t generator = slot;
    net->slots[row] = slot;
    for (int lane = 1; lane < LANES; lane++) net->policy[LANES * row + lane] = (float)(below(&generator, 201) - 100) * SCATTER;
    for (int lane = 1; lane < VALUE_LANES; lane++) net->value[VALUE_LANES * row + lane] = (float)(below(&generator, 201) - 100) * SCATTER / 4;
    if (slot == slot_for(K_GAIN) || slot == slot_for(K_ADVISED) || slot == slot_for(K_BEST_NEXT)) net->policy[LANES * row] = 1;
}

/* Give a row to each feature that the pupils have met, while there is room. */
EXPORT void network_grow(Network *net, void *const *pupils, int count) {
    for (int word = 0; word < 1 << (SLOT_BITS - 6); word++) {
        uint64_t met = 0;
        for (int at = 0; at < count; at++) met |= ((Pupil *)pupils[at])->met[word], ((Pupil *)pupils[at])->met[word] = 0;
        for (; met && net->count < MOST_ROWS; met &= met - 1) add_row(net, (uint32_t)(64 * word + __builtin_ctzll(met)));
    }
}
