#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farfield::yaml {

/// The range of the text that a node is written in: aliases and merges are not resolved.
struct Span {
    enum class Kind : std::uint8_t { null, scalar, alias, list, mapping };
    struct Item;

    Kind kind = Kind::null;
    /// It is a list or mapping in brackets.
    bool flow = false;
    /// It, or something within it, is an alias or has an anchor.
    bool linked = false;
    /// Its anchor and tag lie between `start` and `body`.
    std::size_t start = 0;
    std::size_t body = 0;
    std::size_t end = 0;
    /// A scalar's value.
    std::string text;
    /// The name and number of its anchor, or of the one that an alias refers to. 0 is none.
    std::string anchor;
    std::size_t anchorId = 0;
    std::vector<Item> items;

    const Item* find(std::string_view key) const;
    bool isBlock() const { return !flow && !items.empty(); }
};

struct Span::Item {
    /// The offset of its key, of its dash, or in a bracketed list of its value.
    std::size_t start = 0;
    /// The offset just past its colon or dash.
    std::size_t afterSign = 0;
    Span key;
    Span value;
};

struct Spans {
    /// It always ends in a line end.
    std::string text;
    bool addedLineEnd = false;
    bool isJson = false;
    Span root;
    /// The offset of each comment, in order.
    std::vector<std::size_t> comments;
};

/// `text` comes from `decodeText`, and must parse. Returns nullopt if it uses syntax that cannot be patched.
std::optional<Spans> findSpans(std::string text);

} // namespace farfield::yaml
