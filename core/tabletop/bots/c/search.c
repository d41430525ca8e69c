/* Trying a seat's moves in imagined worlds. It mirrors playouts.py and search_tree.py, draw for
   draw. No product is added to anything in floating point, so no compiler can round it differently.

   Before this text come resampling.c, the constants of those modules, DESIGN[] by card, and by pause id
   SEALED[] and GROUPS_AT[], an index into CARD_GROUP[] (see binding.py). */

#include <math.h>
#include <stddef.h>

#define TRY(call)                                                                                 \
    do {                                                                                          \
        int status_ = (call);                                                                     \
        if (RARELY(status_)) return status_;                                                      \
    } while (0)

enum { NO_MEMORY = -1, MOST_OFFERS = sizeof((Run *)0)->groups / sizeof(int32_t) };

typedef struct {
    uint64_t key;
    int64_t offered, visits;
    double total;
} Node;

typedef struct {
    Game world, g;
    void *const *worlds;
    int world_count, next_world, moves;
    Belief belief;
    uint64_t generator;
    int horizon, tree, glance, running;
    double scale;
    int64_t work_left, round_work, playout_work;
    int32_t rivals[PLAYERS];
    Node *nodes;    /* counted from 1 */
    int32_t *index; /* open addressing, at most half full */
    int32_t count, room;
    int32_t inside, steps;
    uint64_t seen[PLAYERS];
    int32_t path_seat[MOST_STEPS], path_node[MOST_STEPS], untried[MOST_OFFERS];
} Search;

INLINE uint64_t blend(uint64_t key, int64_t value) {
    key = ((key ^ (uint64_t)value) + 1) * 0x9E3779B97F4A7C15u;
    return key ^ key >> 29;
}

static double worth(const Search *s, int seat, const int64_t *scores, int winners) {
    double ours = 0, theirs = 0;
    int rivals = s->rivals[seat], count = 0;
    for (int other = 0; other < PLAYERS; other++) {
        if (rivals >> other & 1) theirs += (double)scores[other], count++;
        else ours += (double)scores[other];
    }
    double margin = (ours / (PLAYERS - count) - (count ? theirs / count : 0)) / s->scale;
    if (winners == NONE) return margin;
    const double bonus[] = {-WIN, -WIN, WIN, 0}; /* a table, as a branch could not be foreseen */
    return margin + bonus[2 * (winners >> seat & 1) + !!(winners & rivals)];
}

/* Where the key's node is listed, or would be. */
INLINE int32_t *entry(const Search *s, uint64_t key) {
    uint64_t last = (uint64_t)s->room * 2 - 1, at = key >> 20 & last;
    while (s->index[at] && s->nodes[s->index[at]].key != key) at = (at + 1) & last;
    return &s->index[at];
}

static int grow(Search *s) {
    int32_t room = s->room ? s->room * 2 : 256;
    Node *nodes = realloc(s->nodes, sizeof(Node) * ((size_t)room + 1));
    if (!nodes) return NO_MEMORY;
    s->nodes = nodes;
    int32_t *index = calloc((size_t)room * 2, sizeof(int32_t));
    if (!index) return NO_MEMORY;
    free(s->index);
    s->index = index;
    s->room = room;
    for (int32_t node = 1; node <= s->count; node++) *entry(s, nodes[node].key) = node;
    return DONE;
}

static int slot_of(const Game *g, int64_t card) {
    int slot = 0;
    while (g->zones[g->where[card]][slot] != card) slot++;
    return slot;
}

INLINE uint64_t name_of(const Game *g, int seat, int group, int64_t value) {
    int64_t pause = g->stack[0];
    uint64_t key = blend((uint64_t)pause << 16, group);
    if (!CARD_GROUP[GROUPS_AT[pause] + group]) return blend(key, value);
    int seen = seen_by(g, value) >> seat & 1;
    return blend(blend(key, g->where[value]), seen ? DESIGN[value] : ~slot_of(g, value));
}

static int64_t hand_of(const Game *g, int seat) {
    uint64_t sum = 0;
    for (int zone = 0, held = 0; zone < ZONES; zone++) {
        if (!(ZONE_SIGHT[zone] >> seat & 1)) continue;
        if ((held += g->size[zone]) > SMALL_HAND) return 0;
        for (int slot = 0; slot < g->size[zone]; slot++)
            if (g->zones[zone][slot] != NONE) sum += blend(0, DESIGN[g->zones[zone][slot]]);
    }
    return (int64_t)sum;
}

static int select_answer(Run *r, Search *s, int seat, int *chosen) {
    Game *g = &s->g;
    if (s->count == s->room) TRY(grow(s));
    uint64_t here = blend(s->seen[seat], hand_of(g, seat));
    int untried = 0, best = 0;
    int32_t best_node = 0;
    double highest = -INFINITY;
    for (int at = 0; at < r->count; at++) {
        int32_t found = *entry(s, blend(here, (int64_t)name_of(g, seat, r->groups[at], r->values[at])));
        Node *node = &s->nodes[found];
        if (!found || !node->visits) {
            s->untried[untried++] = at;
            continue;
        }
        int bits = 64 - __builtin_clzll((uint64_t)++node->offered);
        double visits = (double)node->visits;
        double bound = node->total / visits + sqrt(CURIOSITY * bits / visits);
        if (bound > highest) best = at, best_node = found, highest = bound;
    }
    *chosen = best = untried ? s->untried[below(&g->generator, untried)] : best;
    if (untried) s->inside &= ~(1 << seat);
    if (untried && s->count >= MOST_NODES) return DONE;
    if (untried || !best_node) {
        uint64_t key = blend(here, (int64_t)name_of(g, seat, r->groups[best], r->values[best]));
        int32_t *listed = entry(s, key);
        if (!*listed) s->nodes[*listed = ++s->count] = (Node){key, 1, 0, 0};
        best_node = *listed;
    }
    s->path_seat[s->steps] = seat;
    s->path_node[s->steps++] = best_node;
    return DONE;
}

static int play_in_tree(Run *r, Search *s, int seat, int group, int64_t value) {
    Game *g = &s->g;
    int64_t pause = g->stack[0];
    s->seen[seat] = blend(s->seen[seat], (int64_t)name_of(g, seat, group, value));
    TRY(game_play(r, g, seat, group, value));
    for (int other = 0; other < PLAYERS && !SEALED[pause]; other++) {
        if (other == seat || !(s->inside >> other & 1)) continue;
        int64_t shown = value;
        if (CARD_GROUP[GROUPS_AT[pause] + group])
            shown = seen_by(g, value) >> other & 1 ? DESIGN[value] : NONE;
        s->seen[other] = blend(blend(blend(s->seen[other], pause), group), shown);
    }
    return DONE;
}

INLINE int play(Run *r, Search *s, int seat, int group, int64_t value) {
    return s->inside ? play_in_tree(r, s, seat, group, value)
                     : game_play(r, &s->g, seat, group, value);
}

static int play_out(Run *r, Search *s, int group, int64_t value, double *near, double *far) {
    Game *g = &s->g;
    int me = s->belief.seat, judged = !s->running;
    *near = 0;
    s->steps = 0;
    s->inside = s->tree ? (1 << PLAYERS) - 1 : 0;
    for (int seat = 0; seat < PLAYERS; seat++) s->seen[seat] = blend(0, seat);
    TRY(play(r, s, me, group, value));
    for (int step = 0; step < s->horizon && !g->over && r->work > 0; step++) {
        if (judged && !s->inside && !s->glance) {
            TRY(game_play_until(r, g, g->moves + s->horizon - step));
            break;
        }
        int seat = game_next_seat(g), at;
        TRY(game_options(r, g, seat));
        if (!judged && seat == me && r->count > 1) {
            TRY(game_judge(r, g));
            *near = *far = worth(s, me, r->scores, NONE);
            if (s->glance) return DONE;
            judged = 1;
            int64_t work = r->work; /* Python still has the answers, and pays only once */
            TRY(game_options(r, g, seat));
            r->work = work;
        }
        if (s->glance && RACES[g->stack[0]])
            at = r->count - 1;
        else if (r->count > 1 && s->inside >> seat & 1)
            TRY(select_answer(r, s, seat, &at));
        else
            at = (int)below(&g->generator, r->count);
        TRY(play(r, s, seat, r->groups[at], r->values[at]));
    }
    if (!g->over) TRY(game_judge(r, g));
    const int64_t *scores = g->over ? g->scores : r->scores;
    int winners = g->over ? g->winners : NONE;
    *far = worth(s, me, scores, winners);
    for (int step = 0; step < s->steps; step++) {
        int seat = s->path_seat[step];
        s->nodes[s->path_node[step]].visits++;
        s->nodes[s->path_node[step]].total += seat == me ? *far : worth(s, seat, scores, winners);
    }
    if (!judged) *near = *far;
    return DONE;
}

static int is_offered(const Run *r, int64_t group, int64_t value) {
    for (int at = 0; at < r->count; at++)
        if (r->groups[at] == group && r->values[at] == value) return 1;
    return 0;
}

static int try_moves(Run *r, Search *s, const int64_t *answers, double *findings,
                     const int32_t *moves, int count) {
    int64_t values[MOST_MOVES];
    char offered[MOST_MOVES];
    uint64_t seed = (uint64_t)below(&s->generator, 1LL << 31) << 31;
    seed |= (uint64_t)below(&s->generator, 1LL << 31);
    if (s->belief.masks) {
        redeal(&s->belief, s->worlds[0], &s->world, seed);
    } else {
        game_copy(&s->world, s->worlds[s->next_world]);
        s->world.generator = seed;
        answers += (size_t)3 * s->moves * s->next_world;
        s->next_world = (s->next_world + 1) % s->world_count;
    }
    r->work = s->work_left;
    TRY(game_options(r, &s->world, s->belief.seat));
    s->work_left = r->work - DEAL * CARDS;
    int64_t floor = s->work_left > s->round_work ? s->work_left - s->round_work : 0;
    for (int at = 0; at < count; at++) {
        const int64_t *answer = answers + 3 * moves[at];
        values[at] = answer[2] == NONE ? answer[1] : s->world.zones[answer[2]][answer[1]];
        offered[at] = (char)is_offered(r, answer[0], values[at]);
    }
    for (int at = 0; at < count; at++) {
        if (!offered[at] || s->work_left <= floor) continue;
        double near, far, *found = findings + 3 * moves[at];
        game_copy(&s->g, &s->world);
        r->work = s->playout_work;
        int status = play_out(r, s, (int)answers[3 * moves[at]], values[at], &near, &far);
        int64_t work = s->playout_work - r->work + CARDS + DECISION * (s->g.moves - s->world.moves);
        s->work_left -= status == FAILED ? FAILURE : work;
        if (status == FAILED) continue;
        TRY(status);
        found[0] += 1, found[1] += near, found[2] += far;
    }
    return DONE;
}

/* `answers` and `findings` have three numbers for each of the seat's moves; `answers` for
   each world. */
EXPORT int search_explore(Run *r, void *search, const int64_t *answers, double *findings,
                          const int32_t *moves, int count, int64_t rounds) {
    Search *s = search;
    for (; rounds > 0 && s->work_left > 0; rounds--) {
        int status = try_moves(r, search, answers, findings, moves, count);
        if (status != FAILED) TRY(status);
        else s->work_left -= FAILURE;
    }
    return DONE;
}

/* The worlds are borrowed until the search is freed, and so are the arrays of `search_deal`. */
EXPORT void *search_new(void *const *worlds, int count, int moves, uint64_t seed, int seat) {
    Search *s = malloc(sizeof(Search));
    if (!s) return s;
    memset(s, 0, offsetof(Search, path_seat)); /* the long arrays are written before they are read */
    s->worlds = worlds, s->world_count = count, s->moves = moves;
    s->generator = seed;
    s->belief.seat = seat;
    return s;
}

/* Take the one world for an outline, to be dealt afresh for each round. */
EXPORT void search_deal(void *search, const uint64_t *masks, int groups, const int32_t *group_of,
                        const int32_t *card_word, int card_words, const char *renewals) {
    Search *s = search;
    Belief *b = &s->belief;
    b->masks = masks, b->groups = groups, b->group_of = group_of;
    b->card_word = card_word, b->card_words = card_words, b->renewals = renewals;
    sort_belief(b, s->worlds[0]);
}

EXPORT void search_plan(void *search, int horizon, int tree, int glance, int running, double scale,
                        const int32_t *rivals) {
    Search *s = search;
    s->horizon = horizon, s->tree = tree, s->glance = glance, s->running = running;
    s->scale = scale;
    memcpy(s->rivals, rivals, sizeof s->rivals);
}

EXPORT void search_limit(void *search, int64_t move, int64_t round, int64_t playout) {
    Search *s = search;
    s->work_left = move, s->round_work = round, s->playout_work = playout;
}

EXPORT int64_t search_work_left(const void *search) { return ((const Search *)search)->work_left; }

EXPORT void search_free(void *search) {
    Search *s = search;
    free(s->nodes);
    free(s->index);
    free(s);
}
