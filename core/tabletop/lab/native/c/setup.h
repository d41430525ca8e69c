/* The data that Python gives the lab's C, and gets back. cffi reads it too. See setups.py. */

/* The figures. `KEYS` in notes.py says what each is called, and what its numbers stand for. */
enum {
    N_LENGTH, N_SCORE, N_MARGIN, N_TIES, N_UNFINISHED, N_LEAD_CHANGES, N_CHOICES, N_WON,
    N_LENGTHS, N_MARGINS, N_SCORES, N_WINS, N_PLACE, N_SEAT, N_GAP, N_EARLY,
    N_WIN_PER_POINT, N_POINT_PER_WIN, N_MOVED_FIRST, N_TAKEN, N_PLAYED, N_USED, N_IN_REACH,
    N_SWAP, N_SWAP_PAIR, N_DEAL, N_DEAL_PAIR,
    N_CHANCES, N_FORCED, N_MOMENTS, N_GAIN, N_GAIN_WITH, N_PLAN,
    N_CONTEST, N_CONTEST_SCORE, N_WORK, N_PLAIN_WORK
};
enum { WIN, LEAD, OUTCOMES };
enum { DECLINED, TAKEN, NEVER, ALWAYS, TRIALS };
enum { STAGES = 3, QUARTERS = 4, MOST_CLASSES = 2, MOST_FAILURES = 5 };

/* `sums` are those of tally.py. `amount` and `count` are for the game in progress. */
typedef struct { int32_t key[5], is_noted; double amount, count, sums[6]; } Note;

/* What the answers of one group are about. The first of its values, if each is a subject, is
   `values`. It `gives` the cards of designs that are `got` in the same way. */
typedef struct { int32_t action, values, gives; } Offering;
typedef struct { int32_t got, classes[MOST_CLASSES]; } Design;

/* Something that can be chosen. `odds` are those of each trial: at a moment, or for a plan in a game. */
typedef struct { uint32_t key; float odds[TRIALS]; } Subject;

typedef struct {
    const Offering *offerings; /* by group */
    const Design *designs;     /* each is also the subject with its number */
    const Subject *subjects;
    const int32_t *design_of, *family_of; /* by card */
    const int32_t *sells, *scores;        /* by zone: whether its cards are for sale, or can score */
    int32_t design_count, subject_count, sides;
    int32_t first_player, direction; /* where they are in memory, or none */
    int32_t usual_direction, length, gap_unit;
    int32_t swaps, deals, pairs;
    int32_t beats_usual; /* nobody can lose, so a win is a score above the usual */
    double usual[OUTCOMES];
} Setup;

/* A policy, and how often its seat slips into a random move. */
typedef struct { const Network *net; float sharpness, slips; } Style;

/* The first game that failed at a site of the rules, and how many did. */
typedef struct { int64_t number, count; int32_t site; } Failed;
