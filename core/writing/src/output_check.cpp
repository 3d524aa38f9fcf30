#include "farfield/writing/output_check.h"

#include "farfield/platform/platform.h"
#include "farfield/world/text.h"

namespace farfield {

bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

Status checkOutput(const std::filesystem::path& path, const OutputKind& kind, const OutputOptions& options) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        return Done{};
    }
    for (const std::filesystem::path& input : options.inputs) {
        if (isSameFile(path, input)) {
            return Error{"this command uses this file itself, so it is never replaced; choose another name"};
        }
    }
    if (options.force || platform::isStream(path) || std::filesystem::file_size(path, error) == 0 ||
        kind.matches(path)) {
        return Done{};
    }
    return Error{text::join("this file holds something else, not ", kind.name, "; choose another name",
                            options.hasForceOption ? ", or replace it with --force" : "")};
}

} // namespace farfield
