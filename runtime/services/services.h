/* services.h: the C functions that device code calls, once for each thread. */
#ifndef RUNTIME_SERVICES_SERVICES_H
#define RUNTIME_SERVICES_SERVICES_H

/* By the name that device code knows it by; NULL if there is none. */
void *service_find(const char *name);

#endif
