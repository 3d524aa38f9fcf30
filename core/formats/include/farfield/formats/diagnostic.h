#pragma once

#include "farfield/world/validation.h"

namespace farfield {

struct Diagnostic {
    Severity severity = Severity::error;
    std::string file;
    /// Counted from 1. It is 0 if the fault is with the file as a whole.
    int line = 0;
    int column = 0;
    std::string message;
    /// The error is a key that this version does not know. The rest of the file can be sound.
    bool unknownKey = false;
    /// The path of the value, or of the unknown key. Empty for a fault in the YAML itself.
    FieldPath path;
    /// The known key that an unknown one was probably meant to be.
    std::string suggestion;
    /// True for an error found while reading the text; false for one found by validation.
    bool inText = true;

    /// `path:line:column: error: message`
    std::string text() const;
};

} // namespace farfield
