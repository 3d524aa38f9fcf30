#pragma once

#include "farfield/editing/design.h"

#include <unordered_map>
#include <unordered_set>

namespace farfield {

/// The names that a new item of the kind cannot have.
std::vector<std::string_view> takenNames(const Design& design, ItemKind kind);

/// Hands out names for new items of one kind, each only once.
class FreeNames {
public:
    FreeNames(const Design& design, ItemKind kind);

    /// Returns `wanted`, or the first of `wanted-2`, `wanted-3`, ... that is free.
    std::string take(const std::string& wanted);

private:
    bool areFileNames_;
    std::unordered_set<std::string> taken_;
    /// By the name without its number, so that many copies do not each count up from 2.
    std::unordered_map<std::string, int> lastNumbers_;
};

} // namespace farfield
