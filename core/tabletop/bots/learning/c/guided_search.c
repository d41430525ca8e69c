/* Playing by a policy, and looking ahead with it.

   Python gives worlds that it has imagined for the seat, so no secret is in reach here. */

enum { SWEEPS = 2 };                /* of exchanges, in each deal */
enum { PLAYOUT_WORK = 3000000 };    /* after this, a playout is judged as it stands */
enum { MOST_WEIGHING = 250000 };    /* work on choosing a world */
enum { MOST_WEIGHED = 12 };         /* moves of the others */
#define LEAST_SHARE .1f             /* a move that counts for less is not weighed */
#define UNHEARD_OF .001f            /* the odds of an answer that was not open */
#define DOUBT_OF_RIVALS .25f        /* how often another seat is taken to have played at random */
#define DOUBT_OF_ALLIES .05f
#define SHARPNESS_OF_RIVALS .5f     /* a good player of another school often takes our second best */
#define FORESIGHT .85f              /* see play_on */
#define LAST_SHARE .3f
#define PRIZE .5                    /* for beating rivals, as WIN in payoffs.py */

/* A world, with what the seat knows of it and what everybody does. */
typedef struct {
    const Game *g;
    Mind own, common;
    Unknowns unknowns;
    const char *known;
} Scene;

typedef struct {
    Eye eye;
    const Network *net;
    int seat, scene_count, glimpse_count, is_dealt, next_scene;
    Scene *scenes; /* those of the present, and then one for each glimpse */
    const Glimpse *glimpses;
    uint64_t generator, kept_seed;
    int has_kept;
    float kept_logs[MOST_WEIGHED], fading, sharpness;
    int64_t weighing_work;
    World world, pasts[2];
    Game g;
    Minds minds, first_minds;
} Thinker;

EXPORT void *thinker_new(Run *r, const Lens *lens) {
    Thinker *t = calloc(1, sizeof(Thinker));
    if (t) t->eye.r = r, t->eye.lens = t->first_minds.lens = lens;
    return t;
}

EXPORT void thinker_free(void *thinker) {
    if (thinker) free(((Thinker *)thinker)->scenes);
    free(thinker);
}

EXPORT int64_t thinker_work(const void *thinker) { return work_of(&((const Thinker *)thinker)->eye); }

/* Begin a decision. With `is_dealt`, the one scene of the present is dealt afresh for each round.
   All that is given to a thinker is borrowed until the next decision. */
EXPORT int thinker_begin(void *thinker, const Network *net, float sharpness, int seat, uint64_t seed, int scenes,
                         int is_dealt, const Glimpse *glimpses, int glimpse_count) {
    Thinker *t = thinker;
    free(t->scenes);
    if (!(t->scenes = malloc(sizeof(Scene) * (size_t)(scenes + glimpse_count)))) return NO_MEMORY;
    t->net = net, t->sharpness = sharpness, t->seat = seat, t->generator = seed, t->eye.generator = scramble(seed);
    t->scene_count = scenes, t->is_dealt = is_dealt, t->glimpses = glimpses, t->glimpse_count = glimpse_count;
    t->next_scene = 0, t->has_kept = 0, t->kept_seed = 0, t->fading = .9f, t->weighing_work = MOST_WEIGHING;
    t->eye.work = 0, t->eye.r->work = INT64_MAX;
    return DONE;
}

EXPORT void thinker_show(void *thinker, int index, const void *game, const uint64_t *own, const uint64_t *common,
                         const char *known) {
    Thinker *t = thinker;
    Scene *s = &t->scenes[index];
    const Lens *lens = t->eye.lens;
    s->g = game, s->known = known;
    mind_from_belief(lens, &s->own, game, own), look_round(lens, &s->own, game, t->seat);
    sort_unknowns(&s->unknowns, &s->own, game, t->seat);
    if (!common) return;
    mind_from_belief(lens, &s->common, game, common);
    EACH_CARD(card, s->own.loose) if (!has(&s->common.loose, card)) s->common.may_be[card] = s->own.loose;
    unite(&s->common.loose, &s->own.loose);
}

/* The policy's scores for some answers in the first scene: a group and a value each. They are the
   mean of so many looks, as each imagines other worlds. */
EXPORT void thinker_weigh(void *thinker, const int64_t *answers, int count, int looks, float *scores) {
    Thinker *t = thinker;
    Eye *e = &t->eye;
    Lanes lanes[MOST_ANSWERS + 1];
    float found[MOST_ANSWERS];
    e->seat = t->seat, e->count = count;
    for (int at = 0; at < count; at++) e->groups[at] = (int32_t)answers[2 * at], e->values[at] = answers[2 * at + 1], scores[at] = 0;
    for (int look = 0; look < looks; look++) {
        describe(e, t->scenes->g, &t->scenes->own);
        score_answers(t->net, e, lanes, found);
        for (int at = 0; at < count; at++) scores[at] += found[at] / looks;
    }
}

/* The same mind, in a world that was dealt from its game. */
static void carry_over(Mind *to, const Mind *from, const World *world) {
    Set last = {0}, moved = {0};
    to->loose = from->loose;
    EACH_CARD(card, from->loose) {
        if (!same(&last, &from->may_be[card])) {
            last = from->may_be[card], moved = (Set){0};
            EACH_CARD(piece, last) add(&moved, world->became[piece]);
        }
        to->may_be[card] = moved;
    }
}

/* Put a copy of a card at a spot, if one that may be there is `left`. */
static int place_copy(const Lens *lens, const Unknowns *u, int16_t *placed, Set *left, int spot, int card) {
    for (int copy = lens->first_copy[card]; copy < CARDS && lens->first_copy[copy] == lens->first_copy[card]; copy++)
        if (has(left, copy) && may_be_at(u, copy, spot)) return placed[spot] = (int16_t)copy, drop(left, copy), 1;
    return 0;
}

/* What was secret then and is still the same now. */
static void keep_secrets(const Lens *lens, int seat, const Game *later, Game *past) {
    for (const Variable *v = lens->variables; v < lens->variables + lens->variable_count; v++)
        for (int at = 0; v->shown != TO_ALL && v->sort.type != T_CARD && at < v->count; at++) {
            if (is_shown(v, past, at, seat)) continue;
            int zone = v->per_card ? past->where[at] : 0, slot = v->per_card ? slot_of(past, at) : 0;
            int then = !v->per_card ? at : slot < later->size[zone] ? later->zones[zone][slot] : NONE;
            if (then != NONE) past->memory[v->offset + at] = later->memory[v->offset + then];
        }
}

/* The world one decision earlier: the card that was chosen goes back, and the others stay in their
   zones as far as they can. Return the answer's value there, or none if the card is not known. */
static int64_t step_back(Thinker *t, const Scene *s, const Glimpse *glimpse, const Game *later, World *past, uint64_t *generator) {
    const Lens *lens = t->eye.lens;
    const Unknowns *u = &s->unknowns;
    int16_t placed[CARDS];
    Set left = s->own.loose;
    int zone = glimpse->zone, slot = glimpse->slot;
    memset(placed, NONE, sizeof placed);
    for (int spot = 0; glimpse->later_zone != NONE && spot < u->spot_count; spot++)
        if (u->spots[spot].zone == zone && (glimpse->slot == NONE || u->spots[spot].slot == glimpse->slot)) {
            int fits = place_copy(lens, u, placed, &left, spot, later->zones[glimpse->later_zone][glimpse->later_slot]);
            slot = fits ? u->spots[spot].slot : NONE;
            break;
        }
    for (int spot = 0, from = 0; spot < u->spot_count; spot++) {
        int here = u->spots[spot].zone;
        if (spot && here != u->spots[spot - 1].zone) from = 0;
        for (; placed[spot] == NONE && from < later->size[here]; from++)
            if (later->zones[here][from] != NONE) place_copy(lens, u, placed, &left, spot, later->zones[here][from]);
    }
    deal(u, placed, &left, generator);
    lay_out(lens, u, placed, s->g, past, fresh_seed(generator), s->known);
    keep_secrets(lens, t->seat, later, &past->g);
    t->eye.work += 200 + 12 * u->spot_count;
    return zone == NONE ? glimpse->value : slot == NONE ? NONE : past->g.zones[zone][slot];
}

/* How likely the policy is to give this answer. Others play otherwise, so none is ruled out. */
static float odds_of_answer(Thinker *t, const Scene *s, const Glimpse *glimpse, const World *past, int64_t value) {
    Eye *e = &t->eye;
    Lanes lanes[MOST_ANSWERS + 1];
    float odds[MOST_ANSWERS];
    if (game_options(e->r, &past->g, glimpse->seat) || !is_listed(e->r, 0, glimpse->group, value)) return UNHEARD_OF;
    if (e->r->count == 1 || e->r->count > MOST_ANSWERS) return 1;
    take_answers(e, glimpse->seat);
    carry_over(t->minds.of, &s->common, past);
    describe(e, &past->g, t->minds.of);
    score_answers(t->net, e, lanes, odds);
    int at = 0, is_rival = e->lens->rivals[t->seat] >> glimpse->seat & 1, mixes = t->sharpness < MIXING;
    to_odds(odds, e->count, mixes ? t->sharpness : is_rival ? SHARPNESS_OF_RIVALS : 1);
    while (e->groups[at] != glimpse->group || e->values[at] != value) at++;
    float doubt = is_rival && !mixes ? DOUBT_OF_RIVALS : DOUBT_OF_ALLIES;
    return (1 - doubt) * odds[at] + doubt / e->count;
}

/* The evidence for a world: the logarithms of the odds of the others' moves, the latest first. Each
   counts for less than the one before. */
static float evidence_of(const Thinker *t, const float *logs, int count) {
    float sum = 0, share = 1;
    for (int at = 0; at < count; at++) sum += share * logs[at], share *= t->fading;
    return sum;
}

/* Fill in those logarithms for `t->world`. Return whether its evidence is above `least`. */
static int is_likelier(Thinker *t, float least, float *logs, uint64_t *generator) {
    const Game *later = &t->world.g;
    float share = 1;
    for (int at = 0, count = 0; at < t->glimpse_count && count < MOST_WEIGHED && share > LEAST_SHARE; at++) {
        const Scene *s = &t->scenes[t->scene_count + at];
        const Glimpse *glimpse = &t->glimpses[at];
        World *past = &t->pasts[at & 1];
        int64_t value = step_back(t, s, glimpse, later, past, generator);
        later = &past->g;
        if (glimpse->seat == t->seat || (glimpse->zone != NONE && value == NONE)) continue;
        logs[count++] = logf(odds_of_answer(t, s, glimpse, past, value)), share *= t->fading;
        if (evidence_of(t, logs, count) <= least) return 0;
    }
    return 1;
}

INLINE void deal_world(Thinker *t, const Scene *s, uint64_t seed) {
    imagine(t->eye.lens, &s->unknowns, s->g, &t->world, SWEEPS, &seed, s->known);
    t->eye.work += 100 + 25 * s->unknowns.spot_count;
}

/* A Metropolis chain makes each world as frequent as the others' moves are likely in it: a fresh one
   takes the place of the kept one with the ratio of their odds. Over many moves a few worlds would
   stand so far above the rest that the search met no others, so while it is stuck it tries
   for longer, and at the limit older moves fade. */
static uint64_t likely_seed(Thinker *t, const Scene *s) {
    int64_t until = work_of(&t->eye) + t->weighing_work;
    uint64_t before = t->kept_seed;
    do {
        uint64_t seed = fresh_seed(&t->generator);
        float luck = logf((float)(1 + below(&t->generator, 1 << 24)) / (1 << 24)), logs[MOST_WEIGHED] = {0};
        deal_world(t, s, seed);
        if (is_likelier(t, t->has_kept ? evidence_of(t, t->kept_logs, MOST_WEIGHED) + luck : -INFINITY, logs, &t->generator))
            t->kept_seed = seed, t->has_kept = 1, memcpy(t->kept_logs, logs, sizeof logs);
    } while (work_of(&t->eye) < until && !t->eye.r->stop);
    if (t->kept_seed != before && t->fading < 1) t->fading = fminf(t->fading + .03f, 1);
    else if (t->kept_seed != before) t->weighing_work -= t->weighing_work / 8;
    else if (t->weighing_work < MOST_WEIGHING) t->weighing_work += t->weighing_work / 4 + 1;
    else t->fading = fmaxf(t->fading - .03f, .3f);
    return t->kept_seed;
}

/* The world for a round. */
static const Scene *next_world(Thinker *t) {
    const Scene *s = &t->scenes[t->next_scene++ % t->scene_count];
    if (!t->is_dealt) {
        game_copy(&t->world.g, s->g);
        for (int card = 0; card < CARDS; card++) t->world.became[card] = (int16_t)card;
    } else if (!t->glimpse_count) {
        deal_world(t, s, fresh_seed(&t->generator));
    } else {
        deal_world(t, s, likely_seed(t, s));
    }
    t->world.g.generator = fresh_seed(&t->generator);
    return s;
}

/* Play on by the policy. At each of the seat's decisions the critic's opinion takes a share of
   what is left to give, and the end of the game takes the rest. */
static int play_on(Thinker *t, float *worth) {
    Eye *e = &t->eye;
    const Lens *lens = e->lens;
    Lanes lanes[MOST_ANSWERS + 1], unused;
    float left = 1, odds[MOST_ANSWERS];
    int64_t until = work_of(e) + PLAYOUT_WORK;
    for (*worth = 0; !t->g.over && work_of(e) < until;) {
        TRY(next_decision(e, &t->g, &t->minds));
        int at = 0;
        if (e->count > 1) {
            describe(e, &t->g, &t->minds.of[e->seat]);
            score_answers(t->net, e, lanes, odds);
            if (e->seat == t->seat) {
                float opinion = e->trials->margin + prospects_of(t->net, e, &unused);
                float share = left < LAST_SHARE ? left : left * (1 - FORESIGHT);
                *worth += share * (opinion + (lens->rivals[t->seat] ? (float)(PRIZE - lens->win) * within(opinion, 1) : 0));
                if (share == left) return DONE;
                left -= share;
            }
            to_odds(odds, e->count, t->sharpness);
            at = pick_by(odds, e->count, &e->generator);
        }
        TRY(answer(e, &t->g, &t->minds, at));
    }
    *worth += left * (t->g.over ? worth_of(lens, &t->g, t->seat, lens->rivals[t->seat] ? fmax(PRIZE, lens->win) : lens->win)
                                : margin_of(lens, t->seat, scores_in(e, &t->g)));
    return DONE;
}

/* Each answer meets the same world and the same luck. A round counts only if all could be tried. */
static int try_answers(Thinker *t, const int64_t *answers, int known_count, const int32_t *tried, int count, double *totals) {
    Eye *e = &t->eye;
    const Scene *s = next_world(t);
    int64_t values[MOST_ANSWERS];
    uint64_t seed = fresh_seed(&t->generator);
    float worths[MOST_ANSWERS];
    answers += 2 * known_count * (s - t->scenes);
    TRY(game_options(e->r, &t->world.g, t->seat));
    for (int at = 0; at < count; at++) {
        int group = (int)answers[2 * tried[at]];
        values[at] = answers[2 * tried[at] + 1];
        if (group_of(e->lens, s->g, group)->sort.type == T_CARD) values[at] = t->world.became[values[at]];
        if (!is_listed(e->r, 0, group, values[at])) return t->has_kept = 0, e->r->site = NONE, FAILED;
    }
    for (int seat = 0; seat < PLAYERS; seat++) {
        carry_over(&t->first_minds.of[seat], seat == t->seat ? &s->own : &s->common, &t->world);
        look_round(e->lens, &t->first_minds.of[seat], &t->world.g, seat);
    }
    for (int at = 0; at < count; at++) {
        game_copy(&t->g, &t->world.g);
        t->minds = t->first_minds, e->generator = seed, e->work += 200;
        TRY(play_watched(e->r, &t->g, &t->minds, t->seat, (int)answers[2 * tried[at]], values[at]));
        TRY(play_on(t, &worths[at]));
    }
    for (int at = 0; at < count; at++) {
        double lead = worths[at] - worths[0], *total = totals + 3 * tried[at];
        total[0] += 1, total[1] += lead, total[2] += lead * lead;
    }
    return DONE;
}

/* `answers` has a group and a value for each answer in each scene. For each that is `tried`,
   `totals` counts the rounds, and adds up how much better it did than the first, and the squares. */
EXPORT int thinker_explore(void *thinker, const int64_t *answers, int known_count, const int32_t *tried, int count,
                           int64_t rounds, int64_t work, double *totals) {
    Thinker *t = thinker;
    do {
        int status = charged(&t->eye, try_answers(t, answers, known_count, tried, count, totals));
        if (status != FAILED) TRY(status);
        else t->eye.work += FAILURE_WORK;
    } while (--rounds > 0 && work_of(&t->eye) < work);
    return DONE;
}
