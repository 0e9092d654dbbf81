// Sorts a class's entries into submissions, and sets aside those that are nobody's work.
#include "emu/grade/class/listing.h"

#include "isa/support/decode.h"
#include "isa/support/names.h"
#include "isa/support/text.h"

typedef struct {
    Naming naming;
    Part *part;
    size_t first; // the lowest index among the owner's parts
} Owned;

typedef ARRAY(Owned) Holdings;

// A name that starts outside the class is nobody's, so that it cannot spoil the submission of the
// student whom it names.
static bool starts_outside(const Part *part) {
    return part->is_unsafe && (*part->name == '/' || strncmp(part->name, "../", 3) == 0);
}

static Naming *read_class_names(const Listing *listing) {
    Roster *roster = listing->roster;
    Naming *namings = allocate(listing->parts.count + 1, sizeof *namings);
    for (size_t i = 0; i < listing->parts.count; i++) {
        const char *name = listing->parts.items[i].name;
        size_t length = first_part_length(name);
        namings[i] = (Naming){arena_copy(&roster->arena, name, length), name[length] != '\0'};
    }
    read_namings(&roster->arena,
                 roster->platform ? platform_named(roster->platform) : PLATFORM_COUNT, namings,
                 listing->parts.count);
    return namings;
}

// A file that was named alone is graded, whatever it is.
static const char *why_stray(const Listing *listing, const Part *part, const Naming *naming) {
    if (starts_outside(part))
        return "its name points outside the class";
    bool is_alone = part->follows_link && listing->parts.count == 1;
    return !is_alone && naming->student.platform == PLATFORM_PLAIN && is_stray(part->name)
               ? names_nobody
               : NULL;
}

static Holdings name_parts(Listing *listing) {
    Roster *roster = listing->roster;
    Naming *namings = read_class_names(listing);
    Holdings holdings = {0};
    for (size_t i = 0; i < listing->parts.count; i++) {
        Part *part = arena_duplicate(&roster->arena, &listing->parts.items[i], sizeof *part);
        Naming *naming = &namings[i];
        const char *stray = why_stray(listing, part, naming);
        if (stray) {
            array_push(&roster->skipped, (Skipped){part->entry, stray, starts_outside(part)});
            continue;
        }
        // Files on the command line may have one name in different folders.
        if (part->follows_link && naming->student.platform == PLATFORM_PLAIN)
            naming->owner = arena_printf(&roster->arena, "%zu", i);
        part->name = naming->is_folder ? part->name + strlen(naming->entry) + 1 : naming->file;
        array_push(&holdings, (Owned){*naming, part, i});
    }
    free(namings);
    return holdings;
}

static bool is_loose_extra(const Owned *owned) {
    return !owned->naming.is_folder && !may_hold_answer(owned->naming.entry);
}

// 2021001-report.pdf belongs with 2021001-li.s, unless several answers have that number.
static void attach_extras(Arena *arena, Holdings *holdings) {
    static const Owned several;
    FREED_BY(names_free) NameTable answers = {0};
    for (int pass = 0; pass < 2; pass++)
        array_each (owned, holdings) {
            const char *number = student_number_in(arena, owned->naming.entry);
            if (!number || owned->naming.student.platform != PLATFORM_PLAIN ||
                is_loose_extra(owned) != pass)
                continue;
            const Owned *found = names_find(&answers, number);
            if (!pass && found != &several) {
                bool is_rival = found && strcmp(found->naming.owner, owned->naming.owner) != 0;
                names_set(&answers, number, is_rival ? (void *)&several : owned);
            } else if (pass && found && found != &several) {
                owned->naming.owner = found->naming.owner;
                owned->naming.student = found->naming.student;
            }
        }
}

static int owner_order(const Owned *a, const Owned *b) {
    int order = ORDER_OF(a->naming.student.platform, b->naming.student.platform);
    return order ? order : strcmp(a->naming.owner, b->naming.owner);
}

static int by_owner(const void *left, const void *right) {
    int order = owner_order(left, right);
    return order ? order : ORDER_OF(((const Owned *)left)->first, ((const Owned *)right)->first);
}

static int by_first_part(const void *left, const void *right) {
    const Owned *a = left;
    const Owned *b = right;
    int order = a->first != b->first ? ORDER_OF(a->first, b->first)
                                     : strcmp(a->part->entry, b->part->entry);
    return order ? order : ORDER_OF(a->part->offset, b->part->offset);
}

static void read_receipt(Roster *roster, const Owned *owned, Student *student) {
    enum { LONGEST_RECEIPT = 1 << 16 };
    const Part *part = owned->part;
    FREED_BY(buffer_free) Buffer bytes = {0};
    FREED_BY(buffer_free) Buffer text = {0};
    bool is_read = !part->problem &&
                   (part->path ? !host_is_special(roster->host, part->path) &&
                                     !host_peek(roster->host, part->path, LONGEST_RECEIPT, &bytes)
                               : read_spooled(roster, part, &bytes));
    if (is_read && !decode_text(buffer_text(&bytes), bytes.length, NULL, &text))
        rules_of(student->platform)
            ->read_receipt(&roster->arena, buffer_text(&text), owned->naming.owner, student);
}

// An id such as cs-2021002 may be the roster's whole, but one with a person's name in it is not.
static const char *number_within(Arena *arena, const Student *student) {
    const char *id = student->id;
    const char *gap = strpbrk(id, "_- ");
    bool is_compound = !text_is_ascii(id, strlen(id)) || (gap && strpbrk(gap + 1, "_- "));
    bool has_letters = id[strspn(id, "0123456789_- ")];
    return student->platform == PLATFORM_PLAIN && is_compound && has_letters && !strchr(id, '@')
               ? student_number_in(arena, id)
               : NULL;
}

// Only the last attempt counts.
static void add_submission(Roster *roster, const Owned *own, size_t count) {
    Submission submission = {own->naming.student};
    Student *student = &submission.student;
    for (size_t i = 0; i < count; i++) {
        const Student *other = &own[i].naming.student;
        student->late |= other->late;
        if (other->handed_in > student->handed_in)
            student->handed_in = other->handed_in;
    }
    submission.number = number_within(&roster->arena, student);
    Part **end = &submission.parts;
    for (size_t i = 0; i < count; i++) {
        const char *why = own[i].naming.is_receipt ? "it is the platform's receipt"
                          : own[i].naming.student.handed_in < student->handed_in
                              ? "there is a later attempt"
                              : NULL;
        if (own[i].naming.is_receipt)
            read_receipt(roster, &own[i], student);
        if (why) {
            array_push(&roster->skipped, (Skipped){own[i].part->entry, why});
            continue;
        }
        *end = own[i].part;
        end = &own[i].part->next;
    }
    array_push(&roster->submissions, submission);
}

void group_by_student(Listing *listing) {
    Roster *roster = listing->roster;
    array_each (skipped, &listing->skipped)
        array_push(&roster->skipped, *skipped);
    Holdings holdings = name_parts(listing);
    attach_extras(&roster->arena, &holdings);
    array_sort(&holdings, by_owner);
    Owned *owned = holdings.items;
    for (size_t i = 1; i < holdings.count; i++)
        if (owner_order(&owned[i], &owned[i - 1]) == 0)
            owned[i].first = owned[i - 1].first;
    array_sort(&holdings, by_first_part);
    for (size_t begin = 0, end = 0; begin < holdings.count; begin = end) {
        while (end < holdings.count && owned[end].first == owned[begin].first)
            end++;
        add_submission(roster, owned + begin, end - begin);
    }
    array_free(&holdings);
    listing->parts.count = listing->skipped.count = 0;
}
