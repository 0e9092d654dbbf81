// The grammar of one statement, or of one expression alone. Labels are already gone, and mnemonics
// are plain names: which operands each takes is the instruction table's business.
%require "3.6"
%define api.pure full
%define api.prefix {asm_yy}
%define api.token.prefix {TOKEN_}
%define api.value.type {Expr *}
%define api.location.type {Span}
// So that an error knows just which tokens could have come.
%define lr.type canonical-lr
%define parse.error custom
%locations
%param {struct Parser *parser}
%expect 0

%code requires {
#include "asm/expr/syntax.h"
struct Parser;
}

%code {
#include "asm/expr/parse.h"

#define YYLLOC_DEFAULT(current, parts, count)                                                      \
    ((current).end = YYRHSLOC(parts, count).end,                                                   \
     (current).begin = (count) ? YYRHSLOC(parts, 1).begin : (current).end)
#define BINARY(left, op, right) make_operation(parser->context->arena, op, left, right, yyloc)
#define UNARY(op, operand) make_operation(parser->context->arena, op, operand, NULL, yyloc)
}

%token HEAD LONE INTEGER REAL CHARACTER STRING REGISTER NAME HERE ARROW
%token BAD_NUMBER OPEN_STRING STRAY
%token CAST CONTENTS ADDRESS RANGE

%precedence ':'
%precedence '?'
%left EITHER
%left BOTH
%left '|'
%left '^'
%left '&'
%left EQUAL UNEQUAL
%left '<' '>' AT_MOST AT_LEAST
%left SHIFT_LEFT SHIFT_RIGHT
%left '@'
%left '+' '-'
%left '*' '/' '%'
%precedence PREFIX
%precedence '['

%%

statement
    : HEAD
    | HEAD operands
    | HEAD operands ','
    | arrow
    | arrow ','
    | LONE expression               { add_operand(parser, NULL, $2); }
    ;

arrow
    : operand ARROW operand         { add_operand(parser, add_operand(parser, NULL, $1), $3); }
    ;

// The value of a list is its last operand.
operands
    : operand                       { $$ = add_operand(parser, NULL, $1); }
    | operands ',' operand          { $$ = add_operand(parser, $1, $3); }
    ;

operand
    : expression
    | STRING
    | expression '(' operand ')'    { $$ = BINARY($1, '+', $3); $$->indexed = true; }
    | '(' expression ',' expression ')' { $$ = BINARY($2, ',', $4); $$->kind = EXPR_PAIR; }
    ;

expression
    : INTEGER | REAL | CHARACTER | REGISTER | NAME | HERE
    | '(' expression ')'            { $$ = $2; $$->span = @$; $$->bracket = $$->line->text[@1.begin]; }
    | '#' expression %prec PREFIX   { $$ = $2; $$->span = @$; $$->hashed = true; }
    | '+' expression %prec PREFIX   { $$ = $2; $$->span = @$; }
    | '-' expression %prec PREFIX   { $$ = UNARY('-', $2); }
    | '~' expression %prec PREFIX   { $$ = UNARY('~', $2); }
    | '!' expression %prec PREFIX   { $$ = UNARY('!', $2); }
    | expression '*' expression     { $$ = BINARY($1, '*', $3); }
    | expression '/' expression     { $$ = BINARY($1, '/', $3); }
    | expression '%' expression     { $$ = BINARY($1, '%', $3); }
    | expression '+' expression     { $$ = BINARY($1, '+', $3); }
    | expression '-' expression     { $$ = BINARY($1, '-', $3); }
    | expression '<' expression     { $$ = BINARY($1, '<', $3); }
    | expression '>' expression     { $$ = BINARY($1, '>', $3); }
    | expression '&' expression     { $$ = BINARY($1, '&', $3); }
    | expression '^' expression     { $$ = BINARY($1, '^', $3); }
    | expression '|' expression     { $$ = BINARY($1, '|', $3); }
    | expression SHIFT_LEFT expression  { $$ = BINARY($1, TOKEN_SHIFT_LEFT, $3); }
    | expression SHIFT_RIGHT expression { $$ = BINARY($1, TOKEN_SHIFT_RIGHT, $3); }
    | expression AT_MOST expression     { $$ = BINARY($1, TOKEN_AT_MOST, $3); }
    | expression AT_LEAST expression    { $$ = BINARY($1, TOKEN_AT_LEAST, $3); }
    | expression EQUAL expression       { $$ = BINARY($1, TOKEN_EQUAL, $3); }
    | expression UNEQUAL expression     { $$ = BINARY($1, TOKEN_UNEQUAL, $3); }
    | expression BOTH expression        { $$ = BINARY($1, TOKEN_BOTH, $3); }
    | expression EITHER expression      { $$ = BINARY($1, TOKEN_EITHER, $3); }
    // Only a query has the tokens for these.
    | CAST expression %prec PREFIX      { $$ = UNARY(TOKEN_CAST, $2); $$->type_at = @1.begin; }
    | CONTENTS expression %prec PREFIX  { $$ = UNARY(TOKEN_CONTENTS, $2); }
    | ADDRESS expression %prec PREFIX   { $$ = UNARY(TOKEN_ADDRESS, $2); }
    | expression '@' expression         { $$ = BINARY($1, '@', $3); }
    | expression '[' expression ']'     { $$ = BINARY($1, '[', $3); }
    | expression '[' expression RANGE expression ']' { $$ = BINARY($1, TOKEN_RANGE, BINARY($3, ',', $5)); }
    | expression '?' expression ':' expression       { $$ = BINARY($1, '?', BINARY($3, ',', $5)); }
    ;

%%

static int expected_token(const yypcontext_t *context) {
    yysymbol_kind_t symbols[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (const int *kind = (const int[]){TOKEN_INTEGER, ')', ']', ':', 0}; *kind; kind++)
        for (int i = 0; i < count; i++)
            if (symbols[i] == YYTRANSLATE(*kind))
                return *kind;
    return TOKEN_YYEOF;
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    parser->error->token = parser->next - 1;
    if (parser->first->kind == TOKEN_LONE)
        parser->error->expected = expected_token(context);
    return 0;
}
