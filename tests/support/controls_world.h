#pragma once

#include "support/files.h"

#include <stdexcept>

namespace farfield::testing {

/// The text of a world with every key for budgets, profiles, switches, triggers, order and facing. The first `from` in
/// it is replaced by `to`.
inline std::string controlsWorld(const std::string& from = "", const std::string& to = "") {
    std::string text = readFile(sourceFolder() / "tests/worlds/controls/world.yaml");
    const std::size_t at = text.find(from);
    if (at == std::string::npos) {
        throw std::invalid_argument("the world does not have " + from);
    }
    return text.replace(at, from.size(), to);
}

} // namespace farfield::testing
