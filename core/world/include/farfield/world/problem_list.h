#pragma once

#include "farfield/world/text.h"
#include "farfield/world/validation.h"

namespace farfield {

/// Collects problems, and knows the path of what is being checked.
class ProblemList {
public:
    /// Adds a key or a list place to the path for as long as it lives.
    class Scope {
    public:
        Scope(FieldPath& path, std::string step) : path_(path) { path_.push_back(std::move(step)); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { path_.pop_back(); }

    private:
        FieldPath& path_;
    };

    [[nodiscard]] Scope enter(std::string_view key) { return {path_, std::string(key)}; }
    [[nodiscard]] Scope enter(std::size_t index) { return {path_, std::to_string(index)}; }

    /// Calls `check` with each item, inside its path.
    template <class Item, class Check>
    void forEach(std::string_view key, const std::vector<Item>& items, Check&& check) {
        const Scope list = enter(key);
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Scope item = enter(index);
            check(items[index]);
        }
    }

    /// `key` is below the current path; empty means the current path itself.
    template <class... Parts>
    void error(std::string_view key, const Parts&... parts) {
        add(Severity::error, key, text::join(parts...));
        ++errorCount_;
    }

    template <class... Parts>
    void warning(std::string_view key, const Parts&... parts) {
        add(Severity::warning, key, text::join(parts...));
    }

    std::size_t errorCount() const { return errorCount_; }
    std::vector<Problem> take() { return std::move(problems_); }

private:
    void add(Severity severity, std::string_view key, std::string message) {
        problems_.push_back({severity, path_, std::move(message)});
        if (!key.empty()) {
            problems_.back().path.emplace_back(key);
        }
    }

    FieldPath path_;
    std::vector<Problem> problems_;
    std::size_t errorCount_ = 0;
};

} // namespace farfield
