// windows.h defines min, max, near, far and other plain words as macros. The installed headers must compile after it.
// Microsoft's standard library survives min and max. MinGW's does not, so it is included first.
#include <bits/stdc++.h>
#include <windows.h>

// MinGW's windows.h defines these two only in C, and Microsoft's in C++ too.
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define min(a, b) (((a) < (b)) ? (a) : (b))

#include "all_installed_headers.h"

double countCells(const farfield::Grid& grid, const farfield::CellBlock& block) {
    double repeats = 0;
    grid.forEachRepeat(block, [&repeats](const farfield::EndlessCell&) { ++repeats; });
    return max(repeats, block.within(grid.all()).cellCount());
}
