#pragma once

#include <cstdint>
#include <string>

namespace farfield {

/// Empties the lines of an export's `resolved` lists before it is parsed. No reader needs them, and they can be nearly
/// all of the file. It removes only well-formed entries that are laid out as `farfield export` writes them, so errors
/// and line numbers stay the same. The parser skips any others, more slowly.
class ResolvedFilter {
public:
    /// Filters the complete lines that were appended to `text` since the last call.
    void apply(std::string& text);

private:
    enum class Section : std::uint8_t { other, regions, firstEntry, entries };

    bool shouldDrop(std::string_view line);

    Section section_ = Section::other;
    bool json_ = false;
    /// Where the unfinished last line starts, and how far it has been searched for its end.
    std::size_t lineStart_ = 0;
    std::size_t searched_ = 0;
};

} // namespace farfield
