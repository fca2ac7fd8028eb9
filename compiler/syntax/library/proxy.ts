// `Proxy`.

import { requireObject } from "./arguments.ts";
import { call, construct } from "./traps.ts";

export class Proxy {
  constructor(target: Value, handler: Value) {
    return newProxy(target, handler);
  }

  static revocable(target: Value, handler: Value): Value {
    const proxy = newProxy(target, handler);
    return { proxy, revoke: revokerOf(proxy) };
  }
}

function newProxy(target: Value, handler: Value): Value {
  requireObject(target);
  requireObject(handler);
  const isCallable = typeof target === "function";
  const proxy = $isConstructor(target) ? newConstructor() : isCallable ? newMethod() : $newBareObject();
  proxy.$target = target;
  proxy.$handler = handler;
  $makeProxy(proxy);
  return proxy;
}

function newConstructor(): Value {
  const proxy = function (this: Value, ...values: Value[]): Value {
    return new.target === undefined ? call(proxy, this, values) : construct(proxy, values, new.target);
  };
  return proxy;
}

/** A method has a `this`, and is no constructor. */
function newMethod(): Value {
  const { proxy } = {
    proxy(...values: Value[]): Value {
      return call(proxy, this, values);
    },
  };
  return proxy;
}

function revokerOf(proxy: Value): Callback {
  return () => {
    proxy.$target = null;
    proxy.$handler = null;
  };
}
