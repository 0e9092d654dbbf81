/* Splits one cleaned line into tokens. It only classifies: a notation decides which names are
   registers, what a `#` means and where a comma is missing, and parse.c works out values. */
%option reentrant 8bit nodefault noyywrap never-interactive nounput noinput case-insensitive
%option full ecs prefix="scanner" extra-type="struct Reading *" noyyalloc noyyrealloc

%s SOURCE QUERY

%{
#include "asm/expr/parse.h"

#include <limits.h>

struct Reading {
    const char *rest; // what the scanner has not taken yet
    Span token;
};

// One buffer serves every line, where yy_scan_string would allocate one for each.
#define YY_INPUT(buffer, count, most)                                                              \
    count = (int)strnlen(yyextra->rest, (size_t)(most));                                           \
    memcpy(buffer, yyextra->rest, (size_t)(count));                                                \
    yyextra->rest += count;
#define YY_READ_BUF_SIZE INT_MAX
#define YY_USER_ACTION                                                                             \
    yyextra->token = (Span){yyextra->token.end, yyextra->token.end + (uint32_t)yyleng};
%}

TAIL     [\x80-\xbf]
/* Any script's letters. The blocks that hold arrows and mathematical signs are left out. */
FOREIGN  \xc3[\x80-\x96\x98-\xb6\xb8-\xbf]|[\xc4-\xdf]{TAIL}|[\xe0\xe1\xe3-\xef]{TAIL}{2}|[\xf0-\xf4]{TAIL}{3}
LETTER   [a-z_$]|{FOREIGN}
EXPONENT e[-+]?[0-9]+
TYPE     (?-i:double|float|int|int(8|16|32|64)(_t)?|long|"long long"|short|char)

%%

[ \t\f\v]+                          ;
[0-9]+|0x[0-9a-f]+|0b[01]+          return TOKEN_INTEGER;
([0-9]+"."[0-9]*|"."[0-9]+){EXPONENT}?|[0-9]+{EXPONENT} return TOKEN_REAL;

<SOURCE>{
";"|"//"|"#"[ \t]                   return TOKEN_YYEOF;
[0-9][0-9a-z_.]*                    return TOKEN_BAD_NUMBER;
"."                                 return TOKEN_HERE;
    /* No name ends in a dot, or a sentence's `V3.` would pass for a symbolic register. */
"."*{LETTER}("."*({LETTER}|[0-9]))* return TOKEN_NAME;
"<-"|"<--"|"="|"←"|"⟵"|"⇐"          return TOKEN_ARROW;
"["                                 return '(';
"]"                                 return ')';
}

<QUERY>{
[0-9]+/".."                         return TOKEN_INTEGER;
[0-9]("."?({LETTER}|[0-9]))*        return TOKEN_BAD_NUMBER;
"."?{LETTER}("."?({LETTER}|[0-9]))* return TOKEN_NAME;
".."                                return TOKEN_RANGE;
"("[ \t]*{TYPE}[ \t]*("*"[ \t]*)?")" return TOKEN_CAST;
[][?@]                              return yytext[0];
([-+*/%&|^]|"<<"|">>")"="|","       return TOKEN_STRAY;
}

"."[0-9]+{LETTER}({LETTER}|[0-9])*  return TOKEN_BAD_NUMBER;
\"([^"\\]|\\.)*\"                   return TOKEN_STRING;
\"                                  return TOKEN_OPEN_STRING;
'([^'\\]{TAIL}*|\\[^']+|\\')'       return TOKEN_CHARACTER;

"<<"|"≪"                            return TOKEN_SHIFT_LEFT;
">>"|"≫"                            return TOKEN_SHIFT_RIGHT;
"<="|"≤"                            return TOKEN_AT_MOST;
">="|"≥"                            return TOKEN_AT_LEAST;
"=="                                return TOKEN_EQUAL;
"!="                                return TOKEN_UNEQUAL;
"&&"                                return TOKEN_BOTH;
"||"                                return TOKEN_EITHER;
"×"|"·"|"⋅"|"✕"                     return '*';
"÷"|"∕"                             return '/';
"∧"|"⋀"                             return '&';
"∨"|"⋁"                             return '|';
"⊕"                                 return '^';
[-+*/%&|^~!<>(),:#]                 return yytext[0];

[\xc0-\xff]{TAIL}*|(?s:.)           return TOKEN_STRAY;

%%

void *scanneralloc(yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return reallocate(NULL, size, 1);
}

void *scannerrealloc(void *block, yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return reallocate(block, size, 1);
}

bool scan_text(ExprContext *context, ScanMode mode, const char *text, uint32_t start, size_t most,
               Tokens *tokens) {
    if (!context->scanner)
        yylex_init(&context->scanner);
    struct yyguts_t *yyg = context->scanner;
    struct Reading reading = {text + start, {start, start}};
    yyextra = &reading;
    yyrestart(NULL, yyg);
    BEGIN(mode == SCAN_QUERY ? QUERY : SOURCE);
    int kind = TOKEN_LONE;
    for (int last = kind;; last = kind, most--) {
        bool is_over = !text[reading.token.end] || (mode == SCAN_QUERY && last == TOKEN_STRAY);
        kind = is_over ? TOKEN_YYEOF : yylex(yyg);
        if (kind == TOKEN_YYEOF || !most)
            break;
        if (mode == SCAN_QUERY && (kind == '*' || kind == '&') && !ends_operand(last))
            kind = kind == '*' ? TOKEN_CONTENTS : TOKEN_ADDRESS;
        array_push(tokens, (Token){kind, reading.token});
    }
    array_push(tokens, (Token){TOKEN_YYEOF, reading.token});
    return kind == TOKEN_YYEOF;
}

void free_scanner(ExprContext *context) {
    if (context->scanner)
        yylex_destroy(context->scanner);
}
