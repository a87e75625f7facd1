"""A stand-in for a vLLM server, on loopback, that can be made to misbehave."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NO = '{"evidence":[],"flag":0}'
PROBE = '{"probe":7391}'
HANG_UP = object()


def completion(content, finish_reason="stop", logprobs=None):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 9, "prompt_tokens_details": {"cached_tokens": 64}}
    return {"choices": [choice | {"logprobs": logprobs and {"content": logprobs}}], "usage": usage}


class StandIn(ThreadingHTTPServer):
    """`answer(body)` gives the reply's text, a whole response, a status, or `HANG_UP`. So does `probe`."""

    request_queue_size = 128

    def __init__(self, answer, probe, models, window, key, redirect, port):
        super().__init__(("127.0.0.1", port), _Handler)
        self.answer, self.probe, self.key, self.redirect = answer, probe, key, redirect
        self.models = [{"id": name, "root": f"/weights/{name}", "max_model_len": window} for name in models]
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.questions, self.tokenize_faults = [], [], []

    def respond(self, route, body):
        if route == "/v1/models":
            return {"data": self.models}
        if route == "/version":
            return {"version": "0.32.0"}
        if route == "/tokenize":
            return self.tokenize_faults.pop() if self.tokenize_faults else {"count": len(body["prompt"])}
        if route != "/v1/chat/completions":
            return 404
        if "probe" in body.get("structured_outputs", {}).get("regex", ""):
            reply = self.probe(body)
        else:
            self.questions.append(body)
            reply = self.answer(body)
        return completion(reply) if isinstance(reply, str) else reply

    def die(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, size = self.server, int(self.headers.get("Content-Length", 0))
        body = json.loads(self.rfile.read(size) or "null")
        server.routes.append(self.path)
        if server.key and self.headers.get("Authorization") != f"Bearer {server.key}":
            reply = 401
        elif server.redirect and body:
            reply = 307
        else:
            reply = server.respond(self.path, body)
        if reply is HANG_UP:
            return
        status, data, *headers = (
            reply if isinstance(reply, tuple) else (reply, {}) if isinstance(reply, int) else (200, reply)
        )
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        if status == 307:
            self.send_header("Location", server.redirect + self.path)
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def stand_in(
    answer=lambda body: NO, *, probe=lambda body: PROBE, models=("any",), window=8192, key=None, redirect=None, port=0
):
    server = StandIn(answer, probe, models, window, key, redirect, port)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.die()
