/* The data that Python gives the learner. It is the same for every game, and cffi reads it too.
   A `key` is made from a name in the rules, so that a feature outlives an edit. See lens.py. */

enum { T_NOTHING, T_NUMBER, T_TRUTH, T_WORD, T_PLAYER, T_CARD, T_ZONE, T_SQUARE };
enum { TO_ALL, TO_OWNER, TO_NOBODY };
enum { LANES = 32, VALUE_LANES = 16, SLOT_BITS = 18, MOST_ROWS = 65535 };
enum { MOST_ANSWERS = 100, MOST_PLACES = 40, MOST_ASPECTS = 16, MOST_READINGS = 32 };
enum { MIXING = 3 }; /* a policy that is less sharp than this mixes its moves, and allows for bluffs */

/* Something that has a value. Cards may have the same kind of value as their `aspect`. */
typedef struct { uint32_t key; int32_t type, aspect; } Sort;

/* A kind of answer. It is `idle` if trying its answers shows nothing, and `chancy` if what that
   shows depends on the world. It `leads_on` if it matters what the seat can score next. */
typedef struct { Sort sort; int32_t idle, chancy, leads_on; } Group;

/* A local in a frame. `pick` counts from 1 for the seats, groups and values picked so far. */
typedef struct { Sort sort; int32_t is_list, holds_cards, pick; } Held;

typedef struct { uint32_t key; int32_t first_group, first_held, held, sealed, scores; } Pause;

/* An array in memory, of `count` values: one, or one for each player, team or card. */
typedef struct {
    Sort sort;
    int32_t offset, count, per_card, is_trait, shown;
    int64_t lowest, choices;
} Variable;

/* What a card can differ in: `printed` on it, or in memory, or given by a gauge. A value is taken
   as "mine" or not if each player has one of its kind, at `own`. */
typedef struct {
    Sort sort;
    const int64_t *printed;
    int32_t offset, gauge, shown, own;
} Aspect;

/* A gauge of the game, or of the seat's own zone among those from `zone`. */
typedef struct { Sort sort; int32_t gauge, zone, zones; } Reading;

/* A zone as one seat sees it. Its cards count in a `place`, and its ends may count in others. */
typedef struct { uint32_t key; int32_t place, top, first; } Standpoint;

typedef struct {
    const Pause *pauses;
    const Group *groups;
    const Held *held;
    const Variable *variables;
    const Aspect *aspects; /* those that are printed come first */
    const Reading *readings;
    const Standpoint *standpoints; /* by seat, and then by zone */
    const uint32_t *place_keys, *relation_keys, *design_keys;
    const uint64_t *related;    /* for each card and then each relation, a set of cards */
    const int32_t *first_copy, *ranks, *is_private, *rivals;
    const int32_t *is_limit;     /* for each site at which the rules can fail */
    const int32_t *const *steps; /* for each zone that is a grid, as in ir.Grid */
    const int64_t *first_memory;
    const double *stakes; /* for each seat, what a point of each seat is worth to it */
    int32_t variable_count, described_variables, aspect_count, printed_aspects, reading_count;
    int32_t places, relations, likenesses; /* the first relations are being alike */
    int32_t same_design, below, advice;    /* relations and a gauge, or none. Before `below` is above. */
    int32_t scoring_zone, scoring_zones;   /* each player's or team's zone whose cards score */
    int32_t running, length;
    int32_t is_fixed; /* the game has no chance */
    double scale, win;
} Lens;

/* What trial games show of a group of answers, or of a reading. */
typedef struct { int64_t met, varied, unsteady, led_on, work, first; } Finding;

/* A feature is hashed to a slot, and `rows` gives its row: 0, which stays blank, until it is met. */
typedef struct {
    uint16_t *rows;
    uint32_t *slots;
    float *policy, *value, *spreads;
    int32_t count;
    float unit; /* of values */
} Network;

/* How one batch of games is to teach. */
typedef struct { float rate, value_rate, curiosity, spread, foresight, advice; } Lesson;

/* Sums over some games. They are whole numbers, so that the order of adding makes no difference. */
typedef struct { int64_t games, failed, decisions, deals, work, surprise, returns, worth, wins, score; } Sums;

/* An earlier decision, as in engine/knowledge/glimpses.py. */
typedef struct { int32_t seat, group; int64_t value; int32_t zone, slot, later_zone, later_slot; } Glimpse;
