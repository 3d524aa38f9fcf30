#include "workers.h"

namespace farfield {
namespace {

Result<std::unique_ptr<Chunk>> loadNextChunk(LoadJob& job) {
    if (job.cancellation.requested()) {
        return Error{"cancelled"};
    }
    // A host's source may throw, and on a worker that would end the program.
    try {
        if (job.asset != nullptr) {
            return job.asset->source->load(job.asset->request, job.cancellation);
        }
        return job.source->load(job.request(static_cast<int>(job.chunks.size()) + 1), job.cancellation);
    } catch (const std::exception& exception) {
        return Error{exception.what()};
    } catch (...) {
        return Error{"the source threw an exception"};
    }
}

void run(LoadJob& job) {
    while (!job.error && job.chunks.size() < job.chunkCount()) {
        if (Result<std::unique_ptr<Chunk>> chunk = loadNextChunk(job); chunk && *chunk != nullptr) {
            job.chunks.push_back(std::move(*chunk));
        } else {
            job.error = chunk ? Error{"the source gave no chunk"} : chunk.error();
        }
    }
}

} // namespace

Workers::Workers(StreamerOptions options) : options_(std::move(options)) {
    for (int count = 0; count < std::max(options_.threads, 1); ++count) {
        threads_.emplace_back([this] { work(); });
    }
}

void Workers::submit(LoadJob& job) {
    {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back(&job);
    }
    wake_.notify_one();
}

LoadJob* Workers::takeEnded() {
    const std::scoped_lock lock(mutex_);
    if (ended_.empty()) {
        return nullptr;
    }
    LoadJob* job = ended_.front();
    ended_.pop_front();
    return job;
}

bool Workers::anyEnded() const {
    const std::scoped_lock lock(mutex_);
    return !ended_.empty();
}

void Workers::finish() {
    {
        const std::scoped_lock lock(mutex_);
        finishing_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
    threads_.clear();
}

void Workers::work() {
    if (options_.onWorkerStart) {
        options_.onWorkerStart();
    }
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [this] { return finishing_ || !waiting_.empty(); });
        if (waiting_.empty()) {
            return;
        }
        LoadJob* job = waiting_.front();
        waiting_.pop_front();
        lock.unlock();
        run(*job);
        lock.lock();
        ended_.push_back(job);
        lock.unlock();
        if (options_.onLoadEnded) {
            options_.onLoadEnded();
        }
    }
}

} // namespace farfield
