/* SPDX-License-Identifier: GPL-2.0-only */
/* The shared libraries that a folder.mk builds for its tests. */
#ifndef HARNESS_LIB_PLUGIN_H
#define HARNESS_LIB_PLUGIN_H

/*
 * The path of the library @name, which must lie beside the program. It lasts until the next call.
 */
const char *plugin_path(const char *name);

#endif
