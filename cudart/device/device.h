/* device.h: the state of the device as a whole. */
#ifndef CUDART_DEVICE_DEVICE_H
#define CUDART_DEVICE_DEVICE_H

/* What both texture memory and a pitched allocation are aligned to, in bytes. */
enum { TEXTURE_ALIGNMENT = 512, TEXTURE_PITCH_ALIGNMENT = 32 };

/* Sets up what a fresh device has, at first and after each reset. */
void device_start(void);

#endif
