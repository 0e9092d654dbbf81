#include "emu/grade/gradebook/columns.h"

#include <strings.h>

size_t column_count(const Gradebook *book) {
    return book->grid.rows.items[book->header].count;
}

const char *column_heading(const Gradebook *book, size_t column) {
    return grid_text(&book->grid, book->header, column);
}

ColumnKind column_kind(Gradebook *book, size_t column) {
    // As name_key spells them, each between blanks.
    static const char *const headings[] = {
        [COLUMN_ID] = " id identifier idnumber studentid studentnumber studentno userid uid sid "
                      "sisuserid sisloginid canvasuserid loginid login username netid email "
                      "emailaddress rollno rollnumber matrikelnummer 学号 學號 学生学号 用户名 "
                      "账号 帐号 学籍番号 ",
        [COLUMN_NAME] = " name fullname student studentname vollstandigername 姓名 全名 学生 "
                        "学生姓名 氏名 ",
        [COLUMN_NAME_PART] = " firstname givenname lastname surname familyname vorname nachname "
                             "名 名字 姓 姓氏 ",
        [COLUMN_GROUP] = " group groupname team teamname gruppe 小组 小組 组 组别 组名 分组 ",
        [COLUMN_STATUS] = " status statut estado 状态 狀態 ",
        [COLUMN_MAXIMUM] = " maximumgrade bestwertung 最高成绩 最高分 满分 ",
        [COLUMN_COMMENTS] = " feedbackcomments 反馈评语 反馈意见 ",
    };
    Arena *arena = &book->grid.arena;
    const char *key = arena_printf(arena, " %s ", name_key(arena, column_heading(book, column)));
    for (ColumnKind kind = COLUMN_ID; kind < COUNT_OF(headings) && column != book->column; kind++)
        if (strstr(headings[kind], key))
            return kind;
    return COLUMN_OTHER;
}

size_t column_of_kind(Gradebook *book, ColumnKind kind) {
    for (size_t column = 0; column < column_count(book); column++)
        if (column_kind(book, column) == kind)
            return column;
    return NOWHERE;
}

const char *read_decimal(const char *text, double *number) {
    size_t whole = digits_at(text);
    size_t fraction =
        whole && text[whole] && strchr(".,", text[whole]) ? digits_at(text + whole + 1) : 0;
    size_t length = fraction ? whole + 1 + fraction : whole;
    char digits[40];
    if (!whole || length >= sizeof digits)
        return NULL;
    memcpy(digits, text, length);
    digits[whole] = '.';
    digits[length] = '\0';
    *number = strtod(digits, NULL);
    return text + length;
}

static bool is_blank(const char *text) {
    return !*text || strcmp(text, "-") == 0;
}

bool holds_small_numbers(const Gradebook *book, size_t column) {
    enum { LARGEST_MARK = 1000 };
    size_t small = 0;
    size_t others = 0;
    size_t rows = book->grid.rows.count;
    for (size_t row = 0; row < rows; row++) {
        const char *text = grid_text(&book->grid, row, column);
        double number = 0;
        const char *rest = read_decimal(text, &number);
        if (!is_student_row(book, row) || is_blank(text))
            continue;
        bool is_small =
            rest && !rest[strspn(rest, " %")] && (number <= LARGEST_MARK || number <= (double)rows);
        *(is_small ? &small : &others) += 1;
    }
    // A few cells may say "absent" or "EX".
    return small >= others;
}

bool holds_row_numbers(const Gradebook *book, size_t column) {
    long count = 0;
    for (size_t row = 0; row < book->grid.rows.count; row++)
        if (is_student_row(book, row) &&
            strtol(grid_text(&book->grid, row, column), NULL, 10) != ++count)
            return false;
    return true;
}

bool is_blank_column(const Gradebook *book, size_t column) {
    for (size_t row = 0; row < book->grid.rows.count; row++)
        if (is_student_row(book, row) && !is_blank(grid_text(&book->grid, row, column)))
            return false;
    return true;
}

bool is_worksheet(Gradebook *book) {
    const char *first = NULL;
    size_t word = 0;
    for (size_t row = book->header + 1; row < book->grid.rows.count; row++) {
        const char *text = grid_text(&book->grid, row, 0);
        const char *id = participant_in(book, row);
        if (!*text)
            continue;
        if (!id || (first && strncmp(text, first, word) != 0))
            return false;
        first = text;
        word = (size_t)(id - text);
    }
    return first && column_kind(book, 0) != COLUMN_NAME && column_kind(book, 0) != COLUMN_GROUP;
}

static double number_after(const char *heading, const char *lead) {
    const char *at = strstr(heading, lead);
    double number = 0;
    if (at)
        read_decimal(at + strlen(lead) + strspn(at + strlen(lead), " :"), &number);
    return number;
}

// Blackboard writes "[Total Pts: 20 Score]", and Moodle "(Percentage)". Canvas's "(3071)" is no
// maximum, and a "(10%)" is a weight.
static double maximum_in_heading(const char *heading) {
    static const char *const leads[] = {"[total pts:", "out of", "满分", "[总分", "(/", "(max"};
    static const char *const units[] = {"分)", "pts)", "points)", "marks)"};
    double number = 0;
    for (size_t i = 0; i < COUNT_OF(leads); i++)
        if ((number = number_after(heading, leads[i])) > 0)
            return number;
    const char *open = strrchr(heading, '(');
    const char *rest = open ? read_decimal(open + 1, &number) : NULL;
    for (size_t i = 0; rest && i < COUNT_OF(units); i++)
        if (strcmp(rest + strspn(rest, " "), units[i]) == 0)
            return number;
    return strstr(heading, "(percent") || strstr(heading, "(%)") || strstr(heading, "(百分") ? 100
                                                                                             : 0;
}

// Canvas has a row for it, and Moodle's worksheet the next column.
double column_maximum(Gradebook *book) {
    const Grid *grid = &book->grid;
    bool is_next = column_kind(book, book->column + 1) == COLUMN_MAXIMUM || is_worksheet(book);
    for (size_t row = book->header + 1; row < grid->rows.count; row++) {
        double number = 0;
        const char *rest = read_decimal(grid_text(grid, row, book->column + is_next), &number);
        bool has_decimals = strpbrk(grid_text(grid, row, book->column + is_next), ".,");
        if (rest && !*rest &&
            (is_next ? has_decimals || column_kind(book, book->column + 1) == COLUMN_MAXIMUM
                     : !is_student_row(book, row) &&
                           strcasecmp(grid_text(grid, row, 0), "Points Possible") == 0))
            return number;
    }
    return maximum_in_heading(folded_id(&book->grid.arena, column_heading(book, book->column)));
}
