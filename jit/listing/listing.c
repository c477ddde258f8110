/* listing.c: edits LLVM's own printout, line by line. */
#include "jit/listing/listing.h"

#include "jit/module/names.h"
#include "support/file.h"

#include <ctype.h>
#include <llvm-c/DebugInfo.h>

enum { MAX_SOURCE_BYTES = 1 << 28, MAX_QUOTED = 120 };

typedef VEC(const char *) Lines;

static Lines split_lines(Arena *arena, Bytes text)
{
    Lines lines = {0};
    char *at = arena_alloc(arena, text.size + 1), *end = at + text.size;
    if (text.size)
        memcpy(at, text.data, text.size);
    while (at < end) {
        VEC_PUSH(arena, lines, at);
        char *newline = memchr(at, '\n', end - at);
        at = newline ? newline : end;
        *at++ = '\0';
    }
    return lines;
}

static const Lines *lines_of(Sources *sources, const char *file)
{
    Lines *lines = string_map_get(&sources->files, file, strlen(file));
    if (lines)
        return lines;
    const JitStageRequest *request = sources->request;
    Bytes text = request->source;
    bool is_given = request->source_name && text.data && text_equal(file, request->source_name);
    lines = ARENA_NEW(sources->arena, Lines);
    if (is_given || file_read(sources->arena, file, MAX_SOURCE_BYTES, &text))
        *lines = split_lines(sources->arena, text);
    string_map_put(sources->arena, &sources->files, arena_strdup(sources->arena, file),
                   strlen(file), lines);
    return lines;
}

/* A control character would end the comment, and a cut must not fall within a character. */
static void add_printable(Text *out, const char *text)
{
    for (size_t i = 0; text[i] && text[i] != '\r'; i++) {
        if (i >= MAX_QUOTED && (text[i] & 0xc0) != 0x80) {
            text_add(out, "...");
            return;
        }
        text_add_char(out, iscntrl((unsigned char)text[i]) ? ' ' : text[i]);
    }
}

/* Quotes a place's line, unless it is the one quoted last. */
static void quote(Sources *sources, const char *comment, Place place, Place *last, Text *out)
{
    if (!place.line || !place.file ||
        (place.line == last->line && text_equal(place.file, last->file)))
        return;
    *last = place;
    text_printf(out, "%s ", comment);
    add_printable(out, path_name(place.file));
    text_printf(out, ":%u:", place.line);
    const Lines *lines = lines_of(sources, place.file);
    if (place.line <= lines->count) {
        const char *line = lines->items[place.line - 1];
        text_add_char(out, ' ');
        add_printable(out, line + strspn(line, " \t"));
    }
    text_add_char(out, '\n');
}

static void name_stored_value(LLVMValueRef store, Arena *arena)
{
    LLVMValueRef value = LLVMGetOperand(store, 0), variable = LLVMGetOperand(store, 1);
    if (!LLVMIsAAllocaInst(variable) || !LLVMIsAInstruction(value) || LLVMIsAAllocaInst(value) ||
        (LLVMIsALoadInst(value) && LLVMIsAAllocaInst(LLVMGetOperand(value, 0))))
        return;
    /* A dot marks a temporary, a parameter's home, or a variable of an inlined function.
     * The variable still has its name, so the value's ends in a dot until it is printed. */
    const char *name = ir_name(variable);
    if (*name && !strchr(name, '.'))
        ir_set_name(value, arena_printf(arena, "%s.", name));
}

void listing_name_values(LLVMModuleRef module)
{
    Arena arena = {0};
    EACH_FUNCTION (function, module)
        EACH_BLOCK (block, function)
            EACH_INSTRUCTION (instruction, block)
                if (LLVMIsAStoreInst(instruction))
                    name_stored_value(instruction, &arena);
    arena_free(&arena);
}

static void tidy(LLVMValueRef instruction, Arena *arena)
{
    ir_strip_metadata(instruction, NULL);
    const char *name = ir_name(instruction);
    if (ends_with(name, "."))
        ir_set_name(instruction, arena_strndup(arena, name, strlen(name) - 1));
}

typedef VEC(Place) Places;

/* Where each instruction came from, in the order of printing. */
static Places take_places(LLVMModuleRef module, Arena *arena)
{
    Places places = {0};
    EACH_FUNCTION (function, module) {
        EACH_BLOCK (block, function) {
            EACH_INSTRUCTION (instruction, block) {
                VEC_PUSH(arena, places, ir_place(instruction));
                tidy(instruction, arena);
            }
        }
    }
    LLVMStripModuleDebugInfo(module);
    return places;
}

static bool is_noise(const char *line)
{
    return *line == '!' || starts_with(line, "; ModuleID") ||
           starts_with(line, "source_filename") || starts_with(line, "; Function Attrs:");
}

/* The cases of a switch are indented further, and end in a bracket. */
static bool starts_instruction(const char *line)
{
    return starts_with(line, "  ") && line[2] != ' ' && line[2] != ']';
}

static void add_line(Text *out, const char *line)
{
    bool after_blank =
        !out->length || ends_with(out->chars + out->length - MIN(out->length, 2), "\n\n");
    if (*line || !after_blank)
        text_printf(out, "%s\n", line);
}

/* Spells out the name in `define ... @_Z5scalePi(...)`. */
static void introduce(const char *definition, Arena *arena, Text *out)
{
    const char *at = strstr(definition, " @_Z");
    if (!at)
        return;
    at += strlen(" @");
    text_printf(out, "; %s\n", name_demangled(arena, arena_strndup(arena, at, strcspn(at, "("))));
}

void listing_write_ir(LLVMModuleRef module, Sources *sources, Text *out)
{
    Places places = take_places(module, sources->arena);
    char *printed = LLVMPrintModuleToString(module);
    Lines lines = split_lines(sources->arena, (Bytes){printed, strlen(printed)});
    LLVMDisposeMessage(printed);
    size_t next = 0;
    Place last = NOWHERE;
    VEC_EACH (line, lines) {
        if (starts_with(*line, "define "))
            introduce(*line, sources->arena, out);
        if (!starts_with(*line, "  "))
            last = NOWHERE;
        else if (starts_instruction(*line) && next < places.count)
            quote(sources, "  ;", places.items[next++], &last, out);
        if (!is_noise(*line))
            add_line(out, *line);
    }
}

/* Reads `.file NUMBER "FOLDER" "NAME"`, in which the folder is optional. */
static void note_file(const char *directive, Lines *files, Arena *arena)
{
    char *rest;
    unsigned long number = strtoul(directive + strlen(".file"), &rest, 10);
    if (rest == directive + strlen(".file"))
        return;
    const char *path = NULL;
    for (char *open; (open = strchr(rest, '"')) && (rest = strchr(open + 1, '"')); rest++) {
        const char *part = arena_strndup(arena, open + 1, rest - open - 1);
        bool stands_alone = !path || *part == '/' || text_equal(path, ".");
        path = stands_alone ? part : arena_printf(arena, "%s/%s", path, part);
    }
    while (files->count <= number)
        VEC_PUSH(arena, *files, NULL);
    files->items[number] = path;
}

static bool is_debug_mark(const char *text)
{
    static const char *const marks[] = {".file",   ".loc",      ".cfi_",        ".Ltmp",
                                        "$L__tmp", "$L__func_", ".Lfunc_begin", "#DEBUG_"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(text, marks[i]))
            return !starts_with(text, ".local");
    return false;
}

void listing_write_assembly(Bytes assembly, const char *comment, Sources *sources, Text *out)
{
    Lines lines = split_lines(sources->arena, assembly), files = {0};
    VEC_EACH (line, lines)
        if (starts_with(*line + strspn(*line, " \t"), ".file"))
            note_file(*line + strspn(*line, " \t"), &files, sources->arena);
    Place last = NOWHERE;
    bool in_debug_section = false;
    VEC_EACH (line, lines) {
        const char *text = *line + strspn(*line, " \t");
        if (starts_with(text, ".section") || starts_with(text, ".text"))
            in_debug_section = strstr(text, ".debug_");
        if (starts_with(text, ".loc\t")) {
            char *rest;
            unsigned long file = strtoul(text + strlen(".loc"), &rest, 10);
            Place place = {.file = file < files.count ? files.items[file] : NULL,
                           .line = strtoul(rest, NULL, 10)};
            quote(sources, comment, place, &last, out);
        }
        if (starts_with(text, ".target") && ends_with(text, ", debug"))
            text_printf(out, "%.*s\n", (int)strcspn(text, ","), text);
        else if (!in_debug_section && !is_debug_mark(text))
            add_line(out, *line);
    }
}
