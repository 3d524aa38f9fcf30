#pragma once

#include <string>
#include <vector>

namespace farfield {

struct Rename {
    std::string from{};
    std::string to{};

    bool operator==(const Rename&) const = default;
};

/// What has a new name in a changed world. Everything else is matched by its name.
struct Renames {
    std::vector<Rename> groupings{};
    std::vector<Rename> blueprints{};
    std::vector<Rename> regions{};

    bool operator==(const Renames&) const = default;
};

} // namespace farfield
