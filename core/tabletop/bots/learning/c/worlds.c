/* Imagining a world from a mind. Features are read only from such worlds, and from the mind. */

/* Loose cards that may be the same pieces. If those lie in one zone, it is their `zone`. */
typedef struct { Set pieces, cards; int width, zone; } Lot;

/* A mind, sorted for dealing. `spots` has the loose pieces in slot order. */
typedef struct {
    int seat, lot_count, spot_count;
    struct { int16_t piece, zone, slot; } spots[CARDS];
    Lot lots[CARDS];
    int16_t lot_of[CARDS];
} Unknowns;

/* Each piece of the real game `became` a card here, and each card here `was` such a piece. */
typedef struct {
    Game g;
    int16_t became[CARDS], was[CARDS];
} World;

static void sort_unknowns(Unknowns *u, const Mind *m, const Game *g, int seat) {
    u->seat = seat, u->lot_count = u->spot_count = 0;
    if (!meet(&m->loose, &m->loose)) return;
    for (int zone = 0; zone < ZONES; zone++)
        for (int slot = 0; slot < g->size[zone]; slot++) {
            int piece = g->zones[zone][slot];
            u->spots[u->spot_count].piece = (int16_t)piece;
            u->spots[u->spot_count].zone = (int16_t)zone, u->spots[u->spot_count].slot = (int16_t)slot;
            u->spot_count += piece != NONE && has(&m->loose, piece);
            if (u->spot_count == CARDS) goto listed;
        }
listed:
    EACH_CARD(card, m->loose) {
        Set pieces = both(&m->may_be[card], &m->loose);
        Lot *lot = u->lots, *end = u->lots + u->lot_count;
        while (lot < end && !same(&lot->pieces, &pieces)) lot++;
        if (lot == end) {
            int width = size_of(&pieces), zone = ZONES;
            EACH_CARD(piece, pieces) zone = zone == ZONES || zone == g->where[piece] ? g->where[piece] : NONE;
            for (; lot > u->lots && lot[-1].width > width; lot--) *lot = lot[-1];
            *lot = (Lot){.pieces = pieces, .width = width, .zone = zone == ZONES ? NONE : zone};
            u->lot_count++;
        }
        add(&lot->cards, card);
    }
    for (int at = 0; at < u->lot_count; at++) EACH_CARD(card, u->lots[at].cards) u->lot_of[card] = (int16_t)at;
}

INLINE int may_be_at(const Unknowns *u, int card, int spot) {
    return has(&u->lots[u->lot_of[card]].pieces, u->spots[spot].piece);
}

/* A card with no vacant spot takes one whose card can move to a vacant one, if there is any. */
static void squeeze_in(const Unknowns *u, int16_t *placed, int card) {
    int last = 0;
    for (int vacant = 0; vacant < u->spot_count; vacant++) {
        if (placed[vacant] != NONE) continue;
        last = vacant;
        for (int spot = 0; spot < u->spot_count; spot++)
            if (placed[spot] != NONE && may_be_at(u, card, spot) && may_be_at(u, placed[spot], vacant)) {
                placed[vacant] = placed[spot], placed[spot] = (int16_t)card;
                return;
            }
    }
    placed[last] = (int16_t)card;
}

/* Give each spot of `placed` that is vacant one of these cards, the narrowest lots first. */
static void deal(const Unknowns *u, int16_t *placed, const Set *cards, uint64_t *generator) {
    int16_t vacant[CARDS + 1], left[CARDS];
    int left_count = 0;
    for (const Lot *lot = u->lots; lot < u->lots + u->lot_count; lot++) {
        int count = 0;
        for (int spot = 0; spot < u->spot_count; spot++) {
            vacant[count] = (int16_t)spot;
            count += placed[spot] == NONE & has(&lot->pieces, u->spots[spot].piece);
        }
        Set these = both(&lot->cards, cards);
        EACH_CARD(card, these) {
            if (!count) {
                left[left_count++] = (int16_t)card;
                continue;
            }
            int64_t pick = below(generator, count);
            placed[vacant[pick]] = (int16_t)card;
            vacant[pick] = vacant[--count];
        }
    }
    while (left_count) squeeze_in(u, placed, left[--left_count]);
}

/* Dealing the narrowest lots first is not quite fair when lots overlap. Exchanges mend that. */
static void exchange(const Unknowns *u, int16_t *placed, int sweeps, uint64_t *generator) {
    for (int sweep = 0; u->lot_count > 1 && sweep < sweeps; sweep++)
        for (int first = 0; first < u->spot_count; first++) {
            int second = (int)below(generator, u->spot_count), card = placed[first];
            if (may_be_at(u, card, second) && may_be_at(u, placed[second], first))
                placed[first] = placed[second], placed[second] = (int16_t)card;
        }
}

INLINE int is_shown(const Variable *v, const Game *g, int at, int seat) {
    if (v->shown != TO_OWNER) return v->shown == TO_ALL;
    return v->per_card ? seen_by(g, at) >> seat & 1 : at == seat % v->count;
}

/* A card takes the marks of the piece whose spot it has. Secrets are drawn afresh, unless `known`
   says that the seat has learned them. */
static void renew_memory(const Lens *lens, const Unknowns *u, const Game *real, World *world, const char *known) {
    Game *g = &world->g;
    for (const Variable *v = lens->variables; v < lens->variables + lens->variable_count; v++) {
        int64_t *values = g->memory + v->offset;
        int is_touched = v->per_card && (v->is_trait ? memcmp(values, lens->first_memory + v->offset, 8 * CARDS) : memcmp(values, values + 1, 8 * (CARDS - 1)));
        for (int spot = 0; is_touched && spot < u->spot_count; spot++) {
            int piece = u->spots[spot].piece, card = world->became[piece];
            values[card] = v->is_trait ? lens->first_memory[v->offset + card] : real->memory[v->offset + piece];
        }
        for (int at = 0; v->sort.type == T_CARD && at < v->count; at++)
            if (0 <= values[at] && values[at] < CARDS) values[at] = world->became[values[at]];
        for (int at = 0; v->shown != TO_ALL && at < v->count; at++)
            if (!is_shown(v, g, at, u->seat) && !(known && known[v->offset + (v->per_card ? world->was[at] : at)]))
                values[at] = v->lowest + (v->choices ? below(&g->generator, v->choices) : 0);
    }
}

static void renew_stack(const Lens *lens, World *world) {
    int64_t *word = world->g.stack;
    for (int depth = 0; depth < world->g.depth; depth++) {
        const Pause *pause = &lens->pauses[*word++];
        for (const Held *held = lens->held + pause->first_held, *end = held + pause->held; held < end; held++) {
            int64_t count = held->is_list ? *word++ : 1;
            for (int at = 0; held->holds_cards && at < count; at++)
                if (0 <= word[at] && word[at] < CARDS) word[at] = world->became[word[at]];
            word += count;
        }
    }
}

/* The world in which each spot has the card that is `placed` there. */
static void lay_out(const Lens *lens, const Unknowns *u, const int16_t *placed, const Game *real, World *world,
                    uint64_t seed, const char *known) {
    Game *g = &world->g;
    game_copy(g, real);
    g->generator = seed;
    for (int card = 0; card < CARDS; card++) world->became[card] = world->was[card] = (int16_t)card;
    for (int spot = 0; spot < u->spot_count; spot++) {
        int piece = u->spots[spot].piece, card = placed[spot];
        world->became[piece] = (int16_t)card, world->was[card] = (int16_t)piece;
        g->zones[u->spots[spot].zone][u->spots[spot].slot] = (card_t)card;
        g->where[card] = real->where[piece];
        g->flags[card] = real->flags[piece] & UP ? real->flags[piece] : real->flags[piece] & ~UNORDERED;
    }
    renew_memory(lens, u, real, world, known);
    if (u->spot_count) renew_stack(lens, world);
}

INLINE uint64_t fresh_seed(uint64_t *generator) {
    uint64_t high = (uint64_t)below(generator, 1LL << 31);
    return high << 31 | (uint64_t)below(generator, 1LL << 31);
}

static void imagine(const Lens *lens, const Unknowns *u, const Game *real, World *world, int sweeps,
                    uint64_t *generator, const char *known) {
    int16_t placed[CARDS];
    Set all;
    memset(placed, NONE, sizeof placed), memset(&all, -1, sizeof all);
    deal(u, placed, &all, generator);
    exchange(u, placed, sweeps, generator);
    lay_out(lens, u, placed, real, world, fresh_seed(generator), known);
}
