/* The network. Each feature has a row of numbers, and rows are added up: S for the position, and M
   for an answer. An answer's score is then a sum over the lanes, of three kinds:

       M                 lane 0: what the answer is worth anywhere
       max(0, S + M)     added in some lanes and taken away in others
       S * M             which suits answers to positions

   The position's value comes in the same way from a second row for each of its features. */

typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(32), aligned(4), may_alias));
enum { VECTORS = LANES / 8, VALUE_VECTORS = VALUE_LANES / 8 };
#define EACH_VECTOR(count) _Pragma("GCC unroll 8") for (int v = 0; v < (count); v++)

typedef struct { Floats v[VECTORS]; } Lanes;

#define BEND .35f
#define SUIT .25f
static const Floats PLAIN = {1}, BENT[2] = {{0, BEND, -BEND, BEND, -BEND, BEND, -BEND, BEND},
                                            {-BEND, BEND, -BEND, BEND, -BEND, BEND, -BEND, BEND}};
#define ABOVE_ZERO(x, then) ((Floats)((Ints)(then) & ((x) > 0)))

INLINE float total_of(const Floats *x) {
    return (((*x)[0] + (*x)[4]) + ((*x)[1] + (*x)[5])) + (((*x)[2] + (*x)[6]) + ((*x)[3] + (*x)[7]));
}

/* Done for all features first, so that their rows are on the way from memory together. */
static void find_rows(const Network *net, Eye *e) {
    for (Feature *f = e->features; f < e->next; f++) {
        int row = net->rows[f->slot];
        __builtin_prefetch(net->policy + LANES * row), __builtin_prefetch(net->policy + LANES * row + LANES / 2);
        f->row = row ? row : ~f->row;
    }
}

INLINE void add_rows(Lanes *sum, const float *table, int vectors, const Feature *f, const Feature *end) {
    Floats lanes[VECTORS] = {0};
    for (; f < end; f++) {
        const Floats *row = (const Floats *)table + vectors * (f->row > 0 ? f->row : 0);
        EACH_VECTOR(vectors) lanes[v] += row[v] * f->value;
    }
    EACH_VECTOR(vectors) sum->v[v] = lanes[v];
}

INLINE float score_of(const Lanes *s, const Lanes *m) {
    Floats sum = PLAIN * m->v[0];
    EACH_VECTOR(VECTORS) {
        Floats x = s->v[v] + m->v[v];
        sum += ABOVE_ZERO(x, x) * BENT[v > 0];
        if (v >= VECTORS / 2) sum += s->v[v] * m->v[v] * SUIT;
    }
    return total_of(&sum);
}

/* How the score changes with each lane of the answer, times `by`. The position's is added up. */
INLINE void slope_of(const Lanes *s, const Lanes *m, float by, Lanes *of_s, Lanes *of_m) {
    EACH_VECTOR(VECTORS) {
        Floats bent = ABOVE_ZERO(s->v[v] + m->v[v], BENT[v > 0] * by);
        of_s->v[v] += bent, of_m->v[v] = bent;
        if (v >= VECTORS / 2) of_s->v[v] += m->v[v] * (SUIT * by), of_m->v[v] += s->v[v] * (SUIT * by);
    }
    of_m->v[0] += PLAIN * by;
}

/* What the seat's position is worth, beyond the margin that it has. It follows `score_answers`. */
static float prospects_of(const Network *net, const Eye *e, Lanes *lanes) {
    add_rows(lanes, net->value, VALUE_VECTORS, e->features, e->ends[0]);
    Floats sum = PLAIN * lanes->v[0];
    EACH_VECTOR(VALUE_VECTORS) sum += ABOVE_ZERO(lanes->v[v], lanes->v[v]) * BENT[v > 0];
    return total_of(&sum) * net->unit;
}

/* Leaves the position's sum in lanes[0], and each answer's after it. */
static void score_answers(const Network *net, Eye *e, Lanes *lanes, float *scores) {
    find_rows(net, e);
    add_rows(lanes, net->policy, VECTORS, e->features, e->ends[0]);
    for (int at = 0; at < e->count; at++) {
        add_rows(&lanes[at + 1], net->policy, VECTORS, e->ends[at], e->ends[at + 1]);
        scores[at] = score_of(lanes, &lanes[at + 1]);
    }
}

/* Turn scores into odds. A greater `sharpness` favours the best more. */
static void to_odds(float *scores, int count, float sharpness) {
    float best = scores[0], total = 0;
    for (int at = 1; at < count; at++) best = scores[at] > best ? scores[at] : best;
    for (int at = 0; at < count; at++) {
        float behind = (scores[at] - best) * sharpness;
        total += scores[at] = behind > -16 ? expf(behind) : 1e-7f;
    }
    for (int at = 0; at < count; at++) scores[at] /= total;
}

static int pick_by(const float *odds, int count, uint64_t *generator) {
    float left = (float)below(generator, 1 << 24) / (1 << 24);
    int at = 0;
    while (at < count - 1 && (left -= odds[at]) >= 0) at++;
    return at;
}

/* The policy's answer, among those that the eye has taken. */
static int choose(const Network *net, Eye *e, const Game *real, Mind *mind, float sharpness) {
    Lanes lanes[MOST_ANSWERS + 1];
    float odds[MOST_ANSWERS];
    describe(e, real, mind);
    score_answers(net, e, lanes, odds);
    to_odds(odds, e->count, sharpness);
    return pick_by(odds, e->count, &e->generator);
}
