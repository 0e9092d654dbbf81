// What the names of files say about their contents, and how names are compared.
#pragma once

#include "isa/support/arena.h"
#include "isa/support/text.h"

#define SOURCE_EXTENSIONS ".s .asm .dlx .vs"

enum { SHORTEST_STUDENT_NUMBER = 5 };

// The number in an id such as 2021001-name, or else the whole id.
size_t student_number_length(const char *id);
// The longest run of digits, if it could be a student's number; or NULL.
const char *student_number_in(Arena *arena, const char *text);

const char *base_name(const char *path);
// The path that `name` means when it is written inside the file `from`.
const char *path_beside(Arena *arena, const char *from, const char *name);
const char *without_final_slash(Arena *arena, const char *path);
// At any depth. Both are resolved paths, or NULL.
bool lies_inside(const char *path, const char *folder);
// The name in an `.include` line, which may have a label or a list number; or NULL.
const char *included_name(Arena *arena, TextLine line);
// Without the extension. Notepad's daxpy.s.txt loses both.
size_t stem_length(const char *path);
// `extensions` is like ".s .asm". Letter case is ignored.
bool has_extension(const char *path, const char *extensions);
bool is_source(const char *path);
// A source or a zip.
bool may_hold_answer(const char *path);
// A README, a page, a table or the like.
bool is_paperwork(const char *path);
// What systems and editors leave behind: __MACOSX, dot files, Thumbs.db and backups.
bool is_litter(const char *path);
// Whether the path is absolute or has a `..`.
bool leaves_its_folder(const char *path);
// Whether two names are the same but for letter case, Notepad's .txt, and the -1 or (1) that Canvas
// and browsers add to a second copy.
bool names_same_file(const char *submitted, const char *wanted);

// spelling.c
// A name from an archive or a folder as composed UTF-8 with forward slashes. One that is not UTF-8
// is converted from `encoding`, which may be NULL. Bytes that remain are written like [D5].
const char *decode_name(Arena *arena, const char *raw, const char *encoding);
bool is_undecoded(const char *name);
// Without letter case, and with one spelling for each character.
const char *folded_id(Arena *arena, const char *text);
// Its letters and digits, without case or accents, and one blank between words: "doe jose".
const char *name_words(Arena *arena, const char *text);
// The same without the blanks.
const char *name_key(Arena *arena, const char *text);
// Whether the name_words are only small numbers and words such as lab and 作业.
bool names_only_work(const char *words);
