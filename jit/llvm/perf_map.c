/* perf_map.c: appends to /tmp/perf-PID.map, where perf looks up addresses that no file backs. */
#include "jit/llvm/perf_map.h"

#include "jit/module/names.h"
#include "support/vec.h"

#include <fcntl.h>
#include <gelf.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

typedef struct Function {
    const char *name;
    GElf_Sym symbol;
} Function;

typedef VEC(Function) Functions;

static Functions read_functions(Elf *elf, Arena *arena)
{
    Functions functions = {0};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
                VEC_PUSH(arena, functions, (Function){name, symbol});
        }
    }
    return functions;
}

/* The functions of one section keep their distances, so one address places them all. */
static void write_lines(int file, Functions functions, const Function *entry, uintptr_t address,
                        const char *title, Arena *arena)
{
    VEC_EACH (function, functions) {
        if (function->symbol.st_shndx != entry->symbol.st_shndx)
            continue;
        dprintf(file, "%" PRIx64 " %" PRIx64 " %s\n",
                address - entry->symbol.st_value + function->symbol.st_value,
                function->symbol.st_size,
                function == entry ? title : name_demangled(arena, function->name));
    }
}

void perf_map_add(Bytes object, const char *entry, const void *address, const char *title)
{
    /* perf sets the first in the environment of what it runs. */
    if (!getenv("PERF_BUILDID_DIR") && !getenv("JITCU_PERF_MAP"))
        return;
    Arena arena = {0};
    int file = open(arena_printf(&arena, "/tmp/perf-%d.map", getpid()),
                    O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (file >= 0) {
        elf_version(EV_CURRENT);
        Elf *elf = elf_memory(arena_copy(&arena, object.data, object.size), object.size);
        Functions functions = read_functions(elf, &arena);
        VEC_EACH (function, functions)
            if (text_equal(function->name, entry))
                write_lines(file, functions, function, (uintptr_t)address, title, &arena);
        elf_end(elf);
        close(file);
    }
    arena_free(&arena);
}
