#pragma once

#include "dialect.h"
#include "farfield/scenario/scenario.h"
#include "yaml_tree.h"

#include <set>

namespace farfield {

/// What reading found wrong. Whatever could not be read keeps its default.
struct ReadFaults {
    std::vector<Diagnostic> diagnostics;
    /// So that validation does not complain of those defaults too.
    std::set<FieldPath> unread;

    /// Whether something at, above or below the path could not be read.
    bool explains(const FieldPath& path) const;
};

// These convert each value by its field's description. Ranges and references are left to validation.
ReadFaults readFields(const yaml::Node& root, World& world, Dialect dialect = Dialect::authored);
ReadFaults readFields(const yaml::Node& root, Scenario& scenario, Dialect dialect = Dialect::authored);

} // namespace farfield
