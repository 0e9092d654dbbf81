// Chooses a front end, and hands it the work.
#include "asm/common/assembler.h"

static const FrontEnd *const front_ends[] = {
#define FRONT_END(name) &name##_front_end,
#include "asm/front_ends.def"
#undef FRONT_END
};

static Buffer setting_of(const AsmOptions *options, const char *key) {
    Buffer value = {0};
    if (options->print_setting)
        options->print_setting(options->settings, key, &value);
    return value;
}

bool setting_is(const AsmOptions *options, const char *key, const char *value) {
    Buffer actual = setting_of(options, key);
    bool same = strcmp(buffer_text(&actual), value) == 0;
    buffer_free(&actual);
    return same;
}

const FrontEnd *front_end_at(size_t index) {
    return index < COUNT_OF(front_ends) ? front_ends[index] : NULL;
}

// NULL when the choice is left to the source.
static const FrontEnd *named_front_end(const AsmOptions *options) {
    Buffer dialect = setting_of(options, "asm.dialect");
    size_t i = 0;
    while (i < COUNT_OF(front_ends) && strcmp(buffer_text(&dialect), front_ends[i]->name) != 0)
        i++;
    buffer_free(&dialect);
    return front_end_at(i);
}

static const FrontEnd *likeliest_front_end(const char *text) {
    for (size_t i = 0; i < COUNT_OF(front_ends); i++)
        if (front_ends[i]->recognises && front_ends[i]->recognises(text))
            return front_ends[i];
    Arena arena = {0};
    Vocabulary vocabulary = vocabulary_of(&arena, text);
    const FrontEnd *best = front_ends[0];
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(front_ends); i++) {
        size_t weight = front_ends[i]->weigh ? front_ends[i]->weigh(front_ends[i], &vocabulary) : 0;
        best = weight > most ? front_ends[i] : best;
        most = weight > most ? weight : most;
    }
    array_free(&vocabulary);
    arena_free(&arena);
    return best;
}

NotationGuess guess_notation(const char *text, const AsmOptions *options) {
    return named_front_end(options) ? (NotationGuess){0}
                                    : (NotationGuess){text, likeliest_front_end(text)};
}

// `text` is NULL when there is no source to go by.
static const FrontEnd *front_end_for(const AsmOptions *options, const char *text) {
    const FrontEnd *named = named_front_end(options);
    if (named || !text)
        return named ? named : front_ends[0];
    const FrontEnd *first =
        text == options->guess.text ? options->guess.front_end : likeliest_front_end(text);
    // A file of data alone shows no notation.
    for (size_t i = 0; i < options->more_source_count && !first->links_files; i++) {
        const FrontEnd *other = likeliest_front_end(options->more_sources[i].text);
        if (other->links_files)
            return other;
    }
    return first;
}

static NotationName name_of(const FrontEnd *front_end) {
    return (NotationName){front_end->name, front_end->title, front_end->preset,
                          front_end == front_ends[0]};
}

NotationName notation_of(const char *text, const AsmOptions *options) {
    return name_of(front_end_for(options, text));
}

// A language without names or expressions borrows the default's.
static const Notation *notation_for(const AsmOptions *options) {
    const Notation *own = front_end_for(options, NULL)->notation;
    return own ? own : front_ends[0]->notation;
}

bool assemble(const char *path, const char *text, const AsmOptions *options, Image *image,
              Diagnostics *diagnostics) {
    const FrontEnd *front_end = front_end_for(options, text);
    if (options->more_source_count && !front_end->links_files) {
        *image = (Image){0};
        diagnose_error(diagnostics, (Place){.file = options->more_sources[0].path},
                       "a program in the notation of %s is one file", front_end->title);
        diagnose_hint(diagnostics, "give only %s, which may .include others", path);
        return false;
    }
    if (!front_end->assemble(front_end, path, text, options, image, diagnostics))
        return false;
    image->notation = name_of(front_end);
    return true;
}

bool evaluate_constant(const char *text, const AsmOptions *options, ElementType type,
                       uint64_t *bits, Diagnostics *diagnostics) {
    Assembler *as = create_assembler(notation_for(options), options, NULL);
    bool valid = evaluate_alone(as, text, type, bits);
    diagnostics_adopt(diagnostics, &as->diagnostics);
    destroy_assembler(as);
    return valid;
}

bool is_label_name(const char *name, const AsmOptions *options) {
    Assembler *as = create_assembler(notation_for(options), options, NULL);
    Block cleaned = split_source(&as->arena, name, 0);
    bool can = cleaned.count && strcmp(cleaned.lines[0].text, name) == 0 &&
               kind_of_word(as, name) == TOKEN_NAME;
    destroy_assembler(as);
    return can;
}

bool instruction_set_named(const char *mnemonic, const AsmOptions *options, InstructionSet *set) {
    *set = (InstructionSet){0};
    const FrontEnd *front_end = front_end_for(options, NULL);
    return front_end->name_instructions(mnemonic, set) ||
           (front_end->notation && front_end->notation->name_own_instructions &&
            front_end->notation->name_own_instructions(front_end->notation, mnemonic, set));
}

Register register_alias(const char *name, const AsmOptions *options) {
    const FrontEnd *front_end = front_end_for(options, NULL);
    return front_end->register_alias ? front_end->register_alias(name) : REGISTER_SINK;
}

const char *directive_name_at(const Isa *isa, size_t index) {
    const FrontEnd *own = front_ends[0];
    for (size_t i = 0; i < COUNT_OF(front_ends); i++)
        if (front_ends[i]->notation && strcmp(front_ends[i]->name, isa->name) == 0)
            own = front_ends[i];
    return directive_at(own->notation->target, index);
}
