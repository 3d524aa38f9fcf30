#pragma once

#include "farfield/simulation/work.h"

#include <unistd.h>

#include <csignal>
#include <iostream>

namespace farfield::cli {

/// Shows a percentage if standard error is a terminal, and turns Ctrl+C into a clean cancel for as long as it lives.
class ProgressLine {
public:
    ProgressLine() {
        for (const int signal : {SIGINT, SIGTERM}) {
            std::signal(signal, [](int) { interrupted = 1; });
        }
    }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        std::signal(SIGINT, SIG_DFL);
        std::signal(SIGTERM, SIG_DFL);
        std::cerr << (shown_ >= 0 ? "\r     \r" : "");
    }

    bool operator()(double done) {
        if (const int percent = static_cast<int>(done * 100); onTerminal_ && percent != shown_) {
            std::cerr << '\r' << (shown_ = percent) << " %";
        }
        return interrupted == 0;
    }

private:
    static inline std::atomic<int> interrupted = 0;
    bool onTerminal_ = isatty(STDERR_FILENO) != 0;
    int shown_ = -1;
};

/// Runs a job that takes a Work, under a progress line.
template <class Job>
auto withProgress(Job&& job) {
    ProgressLine progress;
    Work work(std::ref(progress));
    return job(work);
}

} // namespace farfield::cli
