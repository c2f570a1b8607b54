-- A serializer whose output is compiled again, a scheduler of coroutines, a diff, and vectors with metamethods.
local seed = 11
local function random(n) seed = seed * 48271 % 2147483647 return seed % n + 1 end

local function record(depth)
  local kind = random(depth > 0 and 6 or 3)
  if kind == 1 then return random(100000) end
  if kind == 2 then return ("item %d"):format(random(500)) end
  if kind == 3 then return random(2) == 1 end
  local result = {}
  for i = 1, random(6) do result[kind == 4 and i or "field" .. random(30)] = record(depth - 1) end
  return result
end
local function serialize(value)
  if type(value) ~= "table" then return type(value) == "string" and ("%q"):format(value) or tostring(value) end
  local parts = {}
  for key, field in pairs(value) do parts[#parts + 1] = "[" .. serialize(key) .. "]=" .. serialize(field) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local size = 0
for _ = 1, 220 do
  local text = serialize(record(4))
  assert(serialize(load("return " .. text)()) == text)
  for digits in text:gmatch("field(%d+)") do size = size + tonumber(digits) end
  size = size + #text:gsub("%s+", "_")
end
print(size)

local ready, mailbox, delivered = {}, {}, 0
for id = 1, 40 do
  mailbox[id] = {}
  ready[id] = coroutine.wrap(function()
    while true do
      local message = table.remove(mailbox[id]) or { hops = 0, from = id }
      if not pcall(function() assert(message.hops < 12, "expired") end) then
        delivered = delivered + message.from
      else
        table.insert(mailbox[random(40)], { hops = message.hops + 1, from = message.from })
      end
      coroutine.yield()
    end
  end)
end
for _ = 1, 250 do for _, task in ipairs(ready) do task() end end
print(delivered)

local function distance(a, b)
  local above = {}
  for j = 0, #b do above[j] = j end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
    end
    above = row
  end
  return above[#b]
end
local function phrase(n) return (("x"):rep(n):gsub(".", function() return string.char(96 + random(5)) end)) end
print(distance(phrase(170), phrase(190)))

local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__mul(a, k) return vector(a.x * k, a.y * k) end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end
local position, speed = vector(1.0, 0.0), vector(0.0, 1.0)
for _ = 1, 6000 do
  speed = speed + position * (-0.01 / position:length() ^ 3)
  position = position + speed * 0.01
end
print(("%.6f"):format(position:length()))
