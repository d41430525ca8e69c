/* Adding up figures, as `Notes` and `Tally.count` do in tally.py. */

typedef struct {
    Note *notes;
    int32_t *slots, *noted; /* a hash table of places in `notes`, from 1; those noted in this game */
    int32_t room, count, noted_count, is_full;
} Notebook;

static int32_t *slot_of_note(const Notebook *book, const int32_t *key) {
    uint32_t hash = 0;
    for (int at = 0; at < 5; at++) hash = mixed(hash + 1, key[at]);
    for (;; hash++) {
        int32_t *slot = &book->slots[hash & (uint32_t)(2 * book->room - 1)];
        if (!*slot || !memcmp(book->notes[*slot - 1].key, key, sizeof book->notes->key)) return slot;
    }
}

static int grow_notebook(Notebook *book) {
    size_t room = book->room ? 2 * (size_t)book->room : 1024;
    Note *notes = realloc(book->notes, room * sizeof(Note));
    if (notes) book->notes = notes;
    int32_t *noted = realloc(book->noted, room * sizeof(int32_t)), *slots = notes && noted ? calloc(2 * room, sizeof(int32_t)) : 0;
    if (noted) book->noted = noted;
    if (!slots) return book->is_full = 1, 0;
    free(book->slots);
    book->slots = slots, book->room = (int32_t)room;
    for (int at = 0; at < book->count; at++) *slot_of_note(book, notes[at].key) = at + 1;
    return 1;
}

static void add_note(Notebook *book, const int32_t *key, double amount, double count) {
    if (book->count == book->room && !grow_notebook(book)) return;
    int32_t *slot = slot_of_note(book, key);
    if (!*slot) book->notes[book->count] = (Note){{key[0], key[1], key[2], key[3], key[4]}}, *slot = ++book->count;
    Note *note = &book->notes[*slot - 1];
    if (!note->is_noted) note->is_noted = 1, book->noted[book->noted_count++] = *slot - 1;
    note->amount += amount, note->count += count;
}

#define NOTE(lab, amount, count, ...) add_note(&(lab)->book, (int32_t[5]){__VA_ARGS__}, amount, count)

/* End a game. What was noted of one that failed does not count. */
static void turn_page(Notebook *book, int counts) {
    while (book->noted_count) {
        Note *note = &book->notes[book->noted[--book->noted_count]];
        double a = note->amount, n = note->count, row[] = {n != 0, a, n, a * a, a * n, n * n};
        for (int at = 0; counts && at < 6; at++) note->sums[at] += row[at];
        note->amount = note->count = note->is_noted = 0;
    }
}
