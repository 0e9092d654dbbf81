// Sorting brings together the holders of each piece. Only pieces with few holders count, so the
// work grows with the class, and not with its pairs.
#include "emu/grade/copies/copies.h"

#include <math.h>
#include <string.h>

enum { LOWEST_PERCENT = 60, LARGEST_RING = 10, FEWEST_IF_IDENTICAL = 3 };
enum { CLOSE_PERCENT = 75, FEWEST_IF_CLOSE = 8 };

typedef struct {
    uint32_t word, holder;
} Holding;

// A piece, or a sheet, that two submissions have.
typedef struct {
    uint32_t first, second;
    bool is_sheet;
} Link;

typedef ARRAY(Holding) Holdings;
typedef ARRAY(Link) Links;

static int by_word(const void *left, const void *right) {
    const Holding *a = left;
    const Holding *b = right;
    return a->word != b->word ? ORDER_OF(a->word, b->word) : ORDER_OF(a->holder, b->holder);
}

static int by_pair(const void *left, const void *right) {
    const Link *a = left;
    const Link *b = right;
    return a->first != b->first ? ORDER_OF(a->first, b->first) : ORDER_OF(a->second, b->second);
}

static int by_likelihood(const void *left, const void *right) {
    const Copy *a = left;
    const Copy *b = right;
    return a->same_sheet != b->same_sheet ? ORDER_OF(b->same_sheet, a->same_sheet)
           : a->percent != b->percent     ? ORDER_OF(b->percent, a->percent)
           : a->first != b->first         ? ORDER_OF(a->first, b->first)
                                          : ORDER_OF(a->second, b->second);
}

static void read_print(const char *print, uint32_t holder, Holdings *sheets, Holdings *pieces) {
    size_t length = print ? strlen(print) : 0;
    for (size_t at = 0; at + PRINT_WORD_DIGITS <= length; at += PRINT_WORD_DIGITS) {
        char digits[PRINT_WORD_DIGITS + 1] = {0};
        memcpy(digits, print + at, PRINT_WORD_DIGITS);
        Holding holding = {(uint32_t)strtoul(digits, NULL, 16), holder};
        if (holding.word)
            array_push(at ? pieces : sheets, holding);
    }
}

static size_t count_holders(const Holdings *sorted, size_t start) {
    size_t end = start;
    while (end < sorted->count && sorted->items[end].word == sorted->items[start].word)
        end++;
    return end - start;
}

// A piece is usual if over half of the class has it, or more students than would copy one program.
static size_t most_holders(size_t class_size) {
    size_t ring = LARGEST_RING + class_size / 100;
    return class_size < 4 ? 2 : class_size / 2 < ring ? class_size / 2 : ring;
}

// Also counts each holder's unusual pieces.
static void link_pieces(Holdings *pieces, size_t most, size_t *unusual, Links *links) {
    array_sort(pieces, by_word);
    for (size_t start = 0, count = 0; start < pieces->count; start += count) {
        count = count_holders(pieces, start);
        const Holding *holders = &pieces->items[start];
        for (size_t i = 0; count <= most && i < count; i++) {
            unusual[holders[i].holder]++;
            for (size_t j = 0; j < i; j++)
                if (holders[j].holder != holders[i].holder)
                    array_push(links, (Link){holders[j].holder, holders[i].holder});
        }
    }
}

// However many have one sheet, each is paired with the first of them.
static void link_sheets(Holdings *sheets, Links *links) {
    array_sort(sheets, by_word);
    for (size_t start = 0, count = 0; start < sheets->count; start += count) {
        count = count_holders(sheets, start);
        for (size_t i = 1; i < count; i++)
            array_push(links,
                       (Link){sheets->items[start].holder, sheets->items[start + i].holder, true});
    }
}

// Of all the pieces of the shorter, usual or not. A print's pieces are in order.
static size_t percent_in_common(const char *a, const char *b) {
    size_t fewer = (strlen(a) < strlen(b) ? strlen(a) : strlen(b)) / PRINT_WORD_DIGITS;
    size_t common = 0;
    while (strnlen(a, PRINT_WORD_DIGITS) == PRINT_WORD_DIGITS &&
           strnlen(b, PRINT_WORD_DIGITS) == PRINT_WORD_DIGITS) {
        int order = memcmp(a, b, PRINT_WORD_DIGITS);
        common += order == 0;
        a += order <= 0 ? PRINT_WORD_DIGITS : 0;
        b += order >= 0 ? PRINT_WORD_DIGITS : 0;
    }
    return fewer ? 100 * common / fewer : 0;
}

// Two students can hit on the same change, which makes a dozen pieces; and the larger the class,
// the more pairs do so by chance. A short program has too few pieces for that, so less will do
// where the likeness holds both ways, and the rest is alike too.
static size_t fewest_shared(const char *a, const char *b, bool is_mutual, size_t class_size) {
    if (strcmp(a, b) == 0)
        return FEWEST_IF_IDENTICAL;
    if (is_mutual && percent_in_common(a, b) >= CLOSE_PERCENT)
        return (size_t)fmax(FEWEST_IF_CLOSE, 1.65 * log2((double)class_size));
    return (size_t)fmax(16, 4 * log2((double)class_size));
}

// A handful of programs cannot show which pieces are usual, so a pair must share more of them.
static unsigned lowest_percent(size_t class_size) {
    return (unsigned)fmax(LOWEST_PERCENT, 100 - 5 * (double)class_size);
}

static Copies weigh_links(Links *links, const size_t *unusual, const char *const *prints,
                          size_t class_size) {
    Copies copies = {0};
    array_sort(links, by_pair);
    for (size_t at = 0; at < links->count;) {
        Link pair = links->items[at];
        Copy copy = {pair.first, pair.second};
        size_t shared = 0;
        for (; at < links->count && by_pair(&links->items[at], &pair) == 0; at++) {
            copy.same_sheet |= links->items[at].is_sheet;
            shared += !links->items[at].is_sheet;
        }
        size_t fewer =
            unusual[unusual[pair.first] < unusual[pair.second] ? pair.first : pair.second];
        size_t more = unusual[pair.first] + unusual[pair.second] - fewer;
        size_t percent = shared ? 100 * shared / fewer : 0;
        if (percent >= lowest_percent(class_size) &&
            shared >= fewest_shared(prints[pair.first] + PRINT_WORD_DIGITS,
                                    prints[pair.second] + PRINT_WORD_DIGITS,
                                    100 * shared >= LOWEST_PERCENT * more, class_size))
            copy.percent = (unsigned)percent;
        if (copy.same_sheet || copy.percent)
            array_push(&copies, copy);
    }
    array_sort(&copies, by_likelihood);
    return copies;
}

Copies find_copies(const char *const *prints, size_t count) {
    Holdings sheets = {0};
    Holdings pieces = {0};
    size_t programs = 0; // a PDF or an untouched starter says nothing about what is usual
    for (size_t i = 0; i < count; i++) {
        size_t before = pieces.count;
        read_print(prints[i], (uint32_t)i, &sheets, &pieces);
        programs += pieces.count > before;
    }
    Links links = {0};
    size_t *unusual = allocate(count + 1, sizeof *unusual);
    link_pieces(&pieces, most_holders(programs), unusual, &links);
    link_sheets(&sheets, &links);
    Copies copies = weigh_links(&links, unusual, prints, programs);
    free(unusual);
    array_free(&links);
    array_free(&sheets);
    array_free(&pieces);
    return copies;
}
