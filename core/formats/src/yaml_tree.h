#pragma once

#include "farfield/formats/diagnostic.h"

#include <deque>

namespace farfield::yaml {

/// An alias is the very node that it names, and a mapping already holds what its `<<` merges in.
struct Node {
    enum class Kind : std::uint8_t { null, scalar, list, mapping };
    struct Entry {
        /// Null in a list.
        const Node* key = nullptr;
        const Node* value = nullptr;
    };

    Kind kind = Kind::null;
    int line = 0;
    int column = 0;
    /// A null that was left out, not written as `~`.
    bool blank = false;
    /// A mapping with a `#` on its lines, or a comment right above them.
    bool commented = false;
    /// A scalar in quotes or a block, which is a text whatever it looks like.
    bool quoted = false;
    std::string text;
    std::vector<Entry> entries;

    const Entry* find(std::string_view key) const;
    /// For messages: "a list", or a scalar in quotes.
    std::string description() const;
};

class Tree {
public:
    /// `text` must be normalised. Diagnostics are added without their file. After a fault that stops the parse, there
    /// is no root. An export may have more nodes, and the entries of its `resolved` lists are left out.
    Tree(const std::string& text, std::vector<Diagnostic>& diagnostics, bool isExport = false);
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;

    const Node* root() const { return root_; }
    /// The node at the path, or else the nearest one above it.
    const Node& locate(const FieldPath& path) const;

private:
    std::deque<Node> nodes_;
    const Node* root_ = nullptr;
};

inline Diagnostic errorAt(const Node& node, std::string message) {
    return {Severity::error, {}, node.line, node.column, std::move(message)};
}

} // namespace farfield::yaml
