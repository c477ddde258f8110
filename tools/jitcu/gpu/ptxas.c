/* ptxas.c: has ptxas assemble a kernel's PTX, and reads the register count out of the cubin. */
#include "tools/jitcu/gpu/ptxas.h"

#include "support/file.h"
#include "support/process.h"
#include "tools/jitcu/command.h"

#include <errno.h>
#include <gelf.h>

enum { LARGEST_OUTPUT = 256 << 20 };

/* The section .nv.info is a list of these. In one format, `size` more bytes follow. */
typedef struct Attribute {
    uint8_t format, kind;
    uint16_t size;
} Attribute;

typedef struct RegisterCount {
    uint32_t symbol, registers;
} RegisterCount;

enum { FORMAT_SIZED = 4, KIND_REGISTER_COUNT = 0x2f };

static Elf_Scn *find_section(Elf *elf, const char *wanted, GElf_Shdr *header)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0)
        return NULL;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name =
            gelf_getshdr(section, header) ? elf_strptr(elf, names, header->sh_name) : NULL;
        if (name && text_equal(name, wanted))
            return section;
    }
    return NULL;
}

static bool symbol_is(Elf *elf, uint32_t index, const char *wanted)
{
    GElf_Shdr header;
    GElf_Sym symbol;
    Elf_Data *symbols = elf_getdata(find_section(elf, ".symtab", &header), NULL);
    if (!symbols || !gelf_getsym(symbols, (int)index, &symbol))
        return false;
    const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
    return name && text_equal(name, wanted);
}

/* 0 if the cubin does not say. */
static unsigned read_registers(Elf *elf, const char *symbol)
{
    GElf_Shdr header;
    const Elf_Data *info = elf_rawdata(find_section(elf, ".nv.info", &header), NULL);
    Attribute attribute;
    RegisterCount count;
    size_t at = 0;
    while (info && info->d_buf && at + sizeof attribute + sizeof count <= info->d_size) {
        memcpy(&attribute, (const char *)info->d_buf + at, sizeof attribute);
        at += sizeof attribute;
        if (attribute.format != FORMAT_SIZED)
            continue;
        memcpy(&count, (const char *)info->d_buf + at, sizeof count);
        if (attribute.kind == KIND_REGISTER_COUNT && symbol_is(elf, count.symbol, symbol))
            return count.registers;
        at += attribute.size;
    }
    return 0;
}

/* Returns NULL, or what went wrong. */
static const char *assemble(Arena *arena, const char *ptxas, const char *arch, const char *ptx,
                            const char *folder, Bytes *cubin)
{
    const char *input = arena_printf(arena, "%s/kernel.ptx", folder);
    const char *output = arena_printf(arena, "%s/kernel.cubin", folder);
    const char *log = arena_printf(arena, "%s/log", folder);
    if (!file_write(input, (Bytes){ptx, strlen(ptx)}))
        return arena_printf(arena, "cannot write %s: %s", input, strerror(errno));
    Command command = {.arena = arena};
    COMMAND_ADD(&command, ptxas, "-arch", arch, "-o", output, input);
    /* Some math functions are SLEEF's, which PTX can only declare. The count leaves them out. */
    if (strstr(ptx, " __nv_") || strstr(ptx, " __jitcu_"))
        COMMAND_ADD(&command, "--compile-only");
    pid_t process = process_start(&command, log);
    if (process < 0)
        return arena_printf(arena, "cannot run %s: %s", ptxas, strerror(errno));
    if (process_wait(process) == 0 && file_read(arena, output, LARGEST_OUTPUT, cubin))
        return NULL;
    Bytes said = {"", 0};
    file_read(arena, log, LARGEST_OUTPUT, &said);
    return arena_printf(arena, "%s made no cubin for %s\n%s", ptxas, arch, (const char *)said.data);
}

unsigned ptxas_registers(const char *ptxas, const jitcu_gpu *gpu, jitcu_module *module,
                         const jitcu_kernel *kernel)
{
    jitcu_text_options options = {
        .size = sizeof options, .stage = JITCU_STAGE_PTX, .kernel = kernel};
    char *ptx;
    require(jitcu_module_text(module, &options, &ptx));
    Arena arena = {0};
    const char *folder = folder_create_temporary(&arena);
    if (!folder)
        fail("cannot create a temporary folder: %s", strerror(errno));
    Bytes cubin;
    const char *failure = assemble(&arena, ptxas, gpu->arch, ptx, folder, &cubin);
    folder_remove(folder);
    free(ptx);
    if (failure)
        fail("%s", failure);
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)cubin.data, cubin.size);
    unsigned registers = read_registers(elf, jitcu_kernel_describe(kernel)->symbol);
    elf_end(elf);
    arena_free(&arena);
    if (!registers)
        fail("what %s made gives no register count for '%s'", ptxas,
             jitcu_kernel_describe(kernel)->name);
    return registers;
}
