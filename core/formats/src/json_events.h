#pragma once

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>

#include <optional>
#include <string>

namespace farfield::yaml {

struct JsonFault {
    YAML::Mark mark;
    std::string message;
    /// It is JSON, but the handler refused it.
    bool pastLimit = false;
};

/// Parses JSON into the events that yaml-cpp would give. yaml-cpp itself holds all the tokens of a bracketed value at
/// once, at hundreds of bytes each, and does not know surrogate pairs.
std::optional<JsonFault> readJson(std::string_view text, YAML::EventHandler& handler);

} // namespace farfield::yaml
