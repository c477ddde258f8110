/* keep_llvm.c: keeps LLVM usable while the process exits. Reports come after the program's own exit
 * handlers, and both may compile; by then, the destructors of LLVM's static objects would have run.
 * So this takes the place of the function that registers destructors, and drops LLVM's. */
#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <string.h>

typedef int Register(void (*destructor)(void *), void *object, void *owner);

__attribute__((visibility("default"))) Register __cxa_atexit;

static int is_llvm_and_holds(struct dl_phdr_info *library, size_t size, void *address)
{
    (void)size;
    if (!strstr(library->dlpi_name, "/libLLVM"))
        return 0;
    for (const ElfW(Phdr) *part = library->dlpi_phdr;
         part < library->dlpi_phdr + library->dlpi_phnum; part++)
        if ((ElfW(Addr))address - (library->dlpi_addr + part->p_vaddr) < part->p_memsz)
            return 1;
    return 0;
}

/* `owner` is one address in the library that registers, and LLVM does so thousands of times. */
int __cxa_atexit(void (*destructor)(void *), void *object, void *owner)
{
    static _Atomic(void *) llvm;
    if (owner && (owner == llvm || dl_iterate_phdr(is_llvm_and_holds, owner))) {
        llvm = owner;
        return 0;
    }
    Register *next = (Register *)dlsym(RTLD_NEXT, "__cxa_atexit");
    return next(destructor, object, owner);
}
