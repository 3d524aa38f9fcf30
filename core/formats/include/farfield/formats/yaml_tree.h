#pragma once

#include "farfield/formats/diagnostic.h"

#include <memory_resource>
#include <span>

namespace farfield::yaml {

/// Valid while its tree lives. Aliases point at the node that they name, and `<<` merges are already applied.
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
    std::string_view text;
    std::span<const Entry> entries;

    const Entry* find(std::string_view key) const;
    /// For messages: "a list", or a scalar in quotes.
    std::string description() const;
};

class Tree {
public:
    /// `text` comes from `decodeText`. Diagnostics are added without their file. After a fault that stops the parse,
    /// there is no root. An export may have more nodes, and the entries of its `resolved` lists are left out.
    Tree(const std::string& text, std::vector<Diagnostic>& diagnostics, bool isExport = false);
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;

    const Node* root() const { return root_; }
    /// The node at the path, or else the nearest one above it.
    const Node& locate(const FieldPath& path) const;

private:
    /// Holds all nodes, texts and entries in a few large blocks, which go back to the system when they are freed.
    std::pmr::monotonic_buffer_resource arena_;
    const Node* root_ = nullptr;
};

inline Diagnostic errorAt(const Node& node, std::string message) {
    return {Severity::error, {}, node.line, node.column, std::move(message)};
}

} // namespace farfield::yaml
