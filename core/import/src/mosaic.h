#pragma once

#include "elevation_file.h"

namespace farfield {

/// Files placed side by side. Shared edges count once, and what no file covers is void.
struct Mosaic {
    struct Part {
        ElevationFile file;
        int column = 0;
        int row = 0;
    };

    int width = 0;
    int height = 0;
    std::optional<Placement> placement;
    std::vector<Part> parts;
    std::vector<std::string> assumptions;
};

Result<Mosaic> placeFiles(const ImportRequest& request);

} // namespace farfield
