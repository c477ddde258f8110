/* include.c: finds and opens files. Each is read once, however often it is included. */
#include "frontend/native/preprocess/preprocessor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Request {
    const char *name;
    bool quoted;
    size_t folder; /* the first to search; afterwards, the one after where it was found */
} Request;

static const char *const system_folders[] = {"/usr/local/include", "/usr/include/x86_64-linux-gnu",
                                             "/usr/include"};

/* <cstdio> is <stdio.h>, and so on. */
static const char c_headers[] = " assert ctype errno fenv float inttypes limits locale math setjmp "
                                "signal stdarg stdbool stddef stdint stdio stdlib string time ";

void pp_set_folders(Preprocessor *pp)
{
    const FrontendInput *input = pp->unit->input;
    for (size_t i = 0; i < input->include_folders.count; i++)
        VEC_PUSH(pp->arena, pp->folders, (Folder){input->include_folders.items[i], ORIGIN_USER});
    const char *native = arena_printf(pp->arena, "%s/native", input->cuda_headers);
    VEC_PUSH(pp->arena, pp->folders, (Folder){native, ORIGIN_NATIVE});
    VEC_PUSH(pp->arena, pp->folders, (Folder){input->cuda_headers, ORIGIN_CUDA});
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        VEC_PUSH(pp->arena, pp->folders, (Folder){system_folders[i], ORIGIN_SYSTEM});
}

static Header *new_header(Preprocessor *pp, const char *path, Bytes bytes, Origin origin)
{
    Header *header = ARENA_NEW(pp->arena, Header);
    header->source = source_add(pp->unit, path, bytes, origin);
    return header;
}

/* Reads until the end or just past the limit, since a pipe does not know its size. */
static bool read_all(Preprocessor *pp, int file, size_t expected, Bytes *bytes)
{
    size_t room = MIN(expected, (size_t)LIMIT_SOURCE_BYTES) + 1, size = 0;
    char *data = arena_alloc(pp->arena, room);
    while (size <= LIMIT_SOURCE_BYTES) {
        if (size == room)
            data = memcpy(arena_alloc(pp->arena, room *= 2), data, size);
        ssize_t got = read(file, data + size, room - size);
        if (got < 0 && errno != EINTR)
            return false;
        size += MAX(got, 0);
        if (got == 0 || (expected && size == expected))
            break;
    }
    *bytes = (Bytes){data, size};
    return true;
}

/* Returns NULL, with errno set, if the file cannot be read. */
static Header *read_header(Preprocessor *pp, const char *path, Origin origin)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    struct stat status = {0};
    fstat(file, &status);
    uint64_t id[] = {status.st_dev, status.st_ino};
    Header *known = string_map_get(&pp->headers_by_id, (const char *)id, sizeof id);
    Bytes bytes;
    bool readable = known || read_all(pp, file, status.st_size, &bytes);
    int reason = errno;
    close(file);
    errno = reason;
    if (known || !readable)
        return known;
    Header *header = new_header(pp, path, bytes, origin);
    string_map_put(pp->arena, &pp->headers_by_id, arena_copy(pp->arena, id, sizeof id), sizeof id,
                   header);
    return header;
}

/* Remembers the outcome, which the cache depends on either way. */
static Header *try_path(Preprocessor *pp, const char *path, Origin origin)
{
    Header *header = string_map_get(&pp->headers, path, strlen(path));
    if (header)
        return header->source ? header : NULL;
    header = read_header(pp, path, origin);
    int reason = errno;
    string_map_put(pp->arena, &pp->headers, path, strlen(path),
                   header ? header : ARENA_NEW(pp->arena, Header));
    FrontendOutput *output = pp->unit->output;
    VEC_PUSH(&output->arena, output->dependencies,
             (Dependency){arena_strdup(&output->arena, path), .absent = !header});
    errno = reason;
    return header;
}

static Header *find_virtual(Preprocessor *pp, const char *name)
{
    const FrontendInput *input = pp->unit->input;
    for (size_t i = 0; i < input->header_count; i++) {
        const VirtualHeader *virtual = &input->headers[i];
        if (!text_equal(virtual->name, name))
            continue;
        Header *header = string_map_get(&pp->headers, name, strlen(name));
        if (!header) {
            header =
                new_header(pp, name, (Bytes){virtual->text, strlen(virtual->text)}, ORIGIN_USER);
            string_map_put(pp->arena, &pp->headers, name, strlen(name), header);
        }
        return header;
    }
    return NULL;
}

static Header *find_beside(Preprocessor *pp, const Source *includer, const char *name)
{
    const char *slash = strrchr(includer->path, '/');
    int length = slash ? (int)(slash - includer->path) + 1 : 0;
    return try_path(pp, arena_printf(pp->arena, "%.*s%s", length, includer->path, name),
                    includer->origin);
}

static Header *find_header(Preprocessor *pp, Request *request)
{
    const char *name = request->name;
    Header *header = find_virtual(pp, name);
    if (!header && name[0] == '/')
        return try_path(pp, name, ORIGIN_USER);
    if (!header && request->quoted)
        header = find_beside(pp, pp_file(pp)->lexer.source, name);
    while (!header && request->folder < pp->folders.count) {
        const Folder *folder = &pp->folders.items[request->folder++];
        header = try_path(pp, arena_printf(pp->arena, "%s/%s", folder->path, name), folder->origin);
    }
    return header;
}

static Request read_request(Preprocessor *pp, const Token *at)
{
    Request request = {0};
    if (!pp->expansions.count && pp_file(pp)->lexer.in_directive)
        request.name = lexer_header_name(&pp_file(pp)->lexer);
    if (request.name)
        return request;
    Token token = pp_next(pp);
    if (token.kind == TOKEN_STRING) {
        request.name = arena_strndup(pp->arena, token.name->text + 1, token.name->length - 2);
        request.quoted = true;
        return request;
    }
    bool opened = token.kind == '<';
    for (request.name = "";
         opened && (token = pp_next(pp)).kind != '>' && token.kind != TOKEN_END;) {
        request.name = arena_printf(pp->arena, "%s%s", request.name, token_spelling(&token));
        pp_spend(pp, strlen(request.name), at->where);
    }
    if (!opened || token.kind != '>')
        unit_fail(pp->unit, at->where, "expected a header's name, as \"name\" or <name>");
    return request;
}

static void map_cxx_name(Preprocessor *pp, Request *request)
{
    const char *name = request->name;
    if (!pp->unit->is_c && name[0] == 'c' && !strchr(name, '.') &&
        strstr(c_headers, arena_printf(pp->arena, " %s ", name + 1)))
        request->name = arena_printf(pp->arena, "%s.h", name + 1);
}

static void enter(Preprocessor *pp, Header *header, size_t next_folder)
{
    VEC_PUSH(pp->arena, pp->files,
             (OpenFile){.lexer = lexer_open(pp->unit, header->source),
                        .header = header,
                        .next_folder = next_folder,
                        .outer_conditions = pp->conditions.count});
}

static bool looks_like_cxx_library(const Request *request)
{
    return !request->quoted && !strchr(request->name, '.');
}

void pp_include(Preprocessor *pp, const Token *directive, bool next)
{
    Request request = read_request(pp, directive);
    while (pp_next_unexpanded(pp).kind != TOKEN_END)
        continue;
    if (next)
        request.folder = pp_file(pp)->next_folder;
    map_cxx_name(pp, &request);
    Header *header = find_header(pp, &request);
    if (!header && looks_like_cxx_library(&request))
        unit_unsupported(pp->unit, directive->where,
                         arena_printf(pp->arena, "the C++ library's header <%s>", request.name));
    if (!header)
        unit_fail(pp->unit, directive->where, "cannot find the header '%s'", request.name);
    if (header->once || (header->guard && header->guard->macro))
        return;
    if (pp->files.count > LIMIT_INCLUDE_DEPTH)
        unit_past_limit(pp->unit, directive->where, "levels of #include", LIMIT_INCLUDE_DEPTH);
    pp_spend(pp, 1 + header->source->length / 16, directive->where);
    enter(pp, header, request.folder);
}

bool pp_has_include(Preprocessor *pp, const Token *at)
{
    Request request = read_request(pp, at);
    map_cxx_name(pp, &request);
    if (find_header(pp, &request))
        return true;
    if (looks_like_cxx_library(&request))
        unit_unsupported(pp->unit, at->where, "testing for a header of the C++ library");
    return false;
}

void pp_enter_text(Preprocessor *pp, const char *name, const char *text, Origin origin)
{
    enter(pp, new_header(pp, name, (Bytes){text, strlen(text)}, origin), 0);
}

void pp_enter_main_file(Preprocessor *pp)
{
    const FrontendInput *input = pp->unit->input;
    Header *header = input->text.data ? new_header(pp, input->path, input->text, ORIGIN_USER)
                                      : try_path(pp, input->path, ORIGIN_USER);
    if (!header)
        unit_fail(pp->unit, 0, "cannot read this file: %s", strerror(errno));
    enter(pp, header, 0);
}
