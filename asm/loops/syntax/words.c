// The words of C and Fortran that name types, or that the language refuses.
#include "asm/loops/syntax/tokens.h"

#include <ctype.h>

bool is_assigned(const Lexeme *name) {
    int depth = 0;
    const Lexeme *at = name + 1;
    for (; at->kind != LOOP_YYEOF && (depth || at->kind == '(' || at->kind == '['); at++)
        depth += (at->kind == '(' || at->kind == '[') - (at->kind == ')' || at->kind == ']');
    return at->kind == '=' || at->kind == LOOP_UPDATE;
}

Lexeme as_keyword(const Lexeme *name, bool starts_statement) {
    static const struct {
        const char *words;
        int kind, detail;
        bool only_at_start;
    } words[] = {
        {"double", LOOP_TYPE, TYPE_DOUBLE},
        {"float", LOOP_TYPE, TYPE_FLOAT},
        {"int|int32_t", LOOP_TYPE, TYPE_INT32},
        {"long|int64_t|size_t", LOOP_TYPE, TYPE_INT64},
        {"real", LOOP_TYPE, TYPE_FLOAT, true},
        {"integer", LOOP_TYPE, TYPE_INT32, true},
        {"dimension", LOOP_DIMENSION, 0, true},
        {"void", LOOP_VOID},
        {"restrict|__restrict|__restrict__", LOOP_RESTRICT},
        {"const|static|register", DROPPED},
        {"begin", DROPPED, 0, true},
        {"char|short|unsigned|struct", LOOP_OTHER_TYPE},
        {"complex|logical", LOOP_OTHER_TYPE, 0, true},
        {"goto|go|break|exit|cycle|switch", LOOP_JUMP, 0, true},
        {"while", LOOP_WHILE, 0, true},
        {"call", LOOP_CALL, 0, true},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (is_word(name, words[i].words) &&
            (words[i].only_at_start ? starts_statement && !is_assigned(name) : name[1].kind != '('))
            return (Lexeme){words[i].kind, words[i].detail, name->stretch};
    return *name;
}

// From 0 for A, or -1 unless this is a name of one letter.
static int letter_of(const Lexeme *lexeme) {
    int letter = lexeme->kind == LOOP_NAME ? tolower((unsigned char)*lexeme->text) - 'a' : -1;
    return letter >= 0 && letter < 26 && !lexeme->text[1] ? letter : -1;
}

// IMPLICIT INTEGER (A-C, X), REAL (K)
Lexeme *read_implicit(LoopSource *source, Lexeme *keyword) {
    bool is_integer = false;
    Lexeme *at = keyword + 1;
    for (; !ends_line(at->kind) && at->kind != ';'; at++) {
        int letter = letter_of(at);
        if (at->kind == LOOP_TYPE) {
            is_integer = !type_is_real((ElementType)at->detail);
        } else if (letter < 0) {
            is_integer = at->kind == LOOP_NAME ? is_word(at, "integer") : is_integer;
        } else {
            uint32_t letters =
                letters_between(letter, at[1].kind == '-' ? letter_of(at + 2) : letter);
            source->integer_initials &= ~letters;
            source->integer_initials |= is_integer ? letters : 0;
        }
    }
    return at - 1;
}
