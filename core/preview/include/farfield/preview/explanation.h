#pragma once

#include <string>
#include <utility>
#include <vector>

namespace farfield {

/// Why a cell or an object is shown, late, held, pooled or absent, as text for the user.
struct Explanation {
    /// Rows of a name and a value.
    using Facts = std::vector<std::pair<std::string, std::string>>;

    std::string title;
    std::string sentence;
    Facts facts;
    /// The names of the cell's users, with a row for each LOD that has any.
    Facts users;
    /// The cell's latest events, newest first.
    Facts history;
    /// For an object: the values of its table's other columns.
    Facts columns;
};

} // namespace farfield
