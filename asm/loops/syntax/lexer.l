/* Splits a whole source into lexemes. Keywords are left as names, because `real` and `end` are
   also good names for variables: tokens.c tells them apart by their place. */
%option reentrant 8bit nodefault noyywrap never-interactive nounput noinput case-insensitive
%option prefix="loop_scanner" extra-type="Lexeme *" noyyalloc noyyrealloc

%s BRACES FORTRAN
%x COMMENT

%{
#include "asm/loops/syntax/tokens.h"

#define YY_USER_ACTION yyextra->stretch.end = yyextra->stretch.begin + (uint32_t)yyleng;
#define WITH(kind, value) return yyextra->detail = (value), (kind)
%}

TAIL     [\x80-\xbf]
/* Greek, Cyrillic and Chinese letters, without the sign for a sum. */
FOREIGN  \xce[\x91-\xa2\xa4-\xbf]|[\xcf-\xd1]{TAIL}|[\xe4-\xe9]{TAIL}{2}
LETTER   [a-z_]|{FOREIGN}
NAME     {LETTER}({LETTER}|[0-9])*
EXPONENT [ed][-+]?[0-9]+
WORD     eq|ne|lt|le|gt|ge|and|or|not
_        [ \t]*

%%

[ \t\f\v\r]+                                  return LOOP_BLANK;
\n                                            return LOOP_NEWLINE;
"/*"([^*]|"*"+[^*/])*"*"+"/"                  return LOOP_BLANK;
"/*"                                          return LOOP_OPEN_COMMENT;
"//".*                                        return LOOP_BLANK;
"#"{_}"pragma".*"ivdep".*                     return LOOP_IVDEP;
"#"{_}"define"                                return LOOP_DEFINE;
"#"{_}("if"|"ifdef"|"ifndef")/[ \t]           return LOOP_STRAY;
"#"                                           BEGIN(COMMENT); return LOOP_BLANK;
<COMMENT>.*                                   return LOOP_BLANK;
<COMMENT>\n                                   return LOOP_NEWLINE;

<FORTRAN>{
^{_}[c!*]("dir"|"dec"|"gcc")"$"{_}"ivdep".*   return LOOP_IVDEP;
"!="                                          WITH(LOOP_EQUALITY, CALC_UNEQUAL);
"/="                                          WITH(LOOP_EQUALITY, CALC_UNEQUAL);
"!"([^=\n].*)?|^"*".*                         return LOOP_BLANK;
^c([ \t]+[^=(\n \t][^\n]*|[-*]{2}.*)?$        return LOOP_BLANK;
"&"{_}("!".*)?\n({_}"&")?|\n"     "[&$+*]     return LOOP_BLANK;
^{_}"real"{_}("*"{_}"8"|"("("kind=")?"8)")    WITH(LOOP_TYPE, TYPE_DOUBLE);
"double"{_}"precision"                        WITH(LOOP_TYPE, TYPE_DOUBLE);
"real"{_}"*"{_}"4"                            WITH(LOOP_TYPE, TYPE_FLOAT);
"integer"{_}"*"{_}"8"                         WITH(LOOP_TYPE, TYPE_INT64);
"integer"{_}"*"{_}"4"                         WITH(LOOP_TYPE, TYPE_INT32);
"::"                                          return LOOP_BLANK;
}

<BRACES>{
"/="                                          WITH(LOOP_UPDATE, CALC_DIVIDE);
"0x"[0-9a-f]+l{0,2}                           return LOOP_INTEGER;
}

[0-9]+l{0,2}                                  return LOOP_INTEGER;
[0-9]+/"."({WORD}".")                         return LOOP_INTEGER;
[0-9]+/".."                                   return LOOP_INTEGER;
(([0-9]+"."[0-9]*|"."[0-9]+){EXPONENT}?|[0-9]+{EXPONENT})f? return LOOP_REAL;
{NAME}                                        return LOOP_NAME;

"="|":="|"←"|"⟵"                              return '=';
"+="                                          WITH(LOOP_UPDATE, CALC_ADD);
"-="                                          WITH(LOOP_UPDATE, CALC_SUBTRACT);
"*="                                          WITH(LOOP_UPDATE, CALC_MULTIPLY);
"%="                                          WITH(LOOP_UPDATE, CALC_REMAINDER);
"&="                                          WITH(LOOP_UPDATE, CALC_AND);
"|="                                          WITH(LOOP_UPDATE, CALC_OR);
"^="                                          WITH(LOOP_UPDATE, CALC_XOR);
"<<="                                         WITH(LOOP_UPDATE, CALC_SHIFT_LEFT);
">>="                                         WITH(LOOP_UPDATE, CALC_SHIFT_RIGHT);
"++"                                          WITH(LOOP_BY_ONE, CALC_ADD);
"--"                                          WITH(LOOP_BY_ONE, CALC_SUBTRACT);
"=="|".eq."                                   WITH(LOOP_EQUALITY, CALC_EQUAL);
"!="|"<>"|"≠"|".ne."                          WITH(LOOP_EQUALITY, CALC_UNEQUAL);
"<"|".lt."                                    WITH(LOOP_ORDER, CALC_LESS);
">"|".gt."                                    WITH(LOOP_ORDER, CALC_GREATER);
"<="|"≤"|"⩽"|".le."                           WITH(LOOP_ORDER, CALC_AT_MOST);
">="|"≥"|"⩾"|".ge."                           WITH(LOOP_ORDER, CALC_AT_LEAST);
"<<"                                          WITH(LOOP_SHIFT, CALC_SHIFT_LEFT);
">>"                                          WITH(LOOP_SHIFT, CALC_SHIFT_RIGHT);
"&&"|".and."                                  return LOOP_BOTH;
"||"|".or."                                   return LOOP_EITHER;
".not."                                       return '!';
"**"                                          return LOOP_POWER;
"²"                                           return LOOP_SQUARED;
"×"|"•"|"·"|"⋅"|"∙"|"∗"|"✕"|"・"|".*"         return '*';
"÷"|"./"                                      return '/';
"Σ"|"∑"                                       return LOOP_SUM;
".."                                          return LOOP_TO;
"."|"。"                                      return LOOP_FULL_STOP;
[-+*/%&|^!?:;,(){}\[\]]                       return yytext[0];
[\xc0-\xff]{TAIL}*|.                          return LOOP_STRAY;

%%

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    return allocate(size, 1);
}

void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) {
    return reallocate(block, size, 1);
}

Lexemes scan_loops(const LoopSource *source, size_t most) {
    const char *text = source->text;
    Lexemes lexemes = {0};
    Lexeme lexeme = {.stretch.line = 1};
    yyscan_t yyscanner = NULL;
    yylex_init_extra(&lexeme, &yyscanner);
    struct yyguts_t *yyg = yyscanner;
    yy_scan_string(text, yyscanner);
    BEGIN(source->is_fortran ? FORTRAN : BRACES);
    while (lexemes.count < most && (lexeme.kind = yylex(yyscanner))) {
        if (lexeme.kind == LOOP_NEWLINE)
            BEGIN(source->is_fortran ? FORTRAN : BRACES);
        if (lexeme.kind != LOOP_BLANK) {
            lexeme.text = arena_copy(source->arena, yytext, (size_t)yyleng);
            arena_push(source->arena, &lexemes, lexeme);
        }
        if (lexeme.kind == LOOP_OPEN_COMMENT)
            break;
        for (; lexeme.stretch.begin < lexeme.stretch.end; lexeme.stretch.begin++)
            lexeme.stretch.line += text[lexeme.stretch.begin] == '\n';
    }
    Stretch end = {.line = 1};
    array_each (earlier, &lexemes)
        if (earlier->kind != LOOP_NEWLINE)
            end = (Stretch){earlier->stretch.end, earlier->stretch.end, earlier->stretch.line};
    arena_push(source->arena, &lexemes, (Lexeme){LOOP_YYEOF, .stretch = end});
    yylex_destroy(yyscanner);
    return lexemes;
}
