import {
  applyDecorators,
  type CanActivate,
  type ExecutionContext,
  Injectable,
  SetMetadata,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { Role } from '#events';
import { Problem } from '../http/index.js';

const ALLOWED = Symbol('allowed roles');

/** Opens a route, or all of a controller's, to these roles. A route without it is open to nobody. */
export function Allow(...roles: Role[]): MethodDecorator & ClassDecorator {
  return applyDecorators(SetMetadata(ALLOWED, roles), ApiBearerAuth());
}

/** Opens a route outside /api to anybody, without a token. */
export function Public(): MethodDecorator & ClassDecorator {
  return SetMetadata(ALLOWED, 'anybody');
}

@Injectable()
export class RolesGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    const allowed = this.reflector.getAllAndOverride<Role[] | 'anybody' | undefined>(ALLOWED, [
      context.getHandler(),
      context.getClass(),
    ]);
    const { identity } = context.switchToHttp().getRequest<FastifyRequest>();
    if (allowed === 'anybody' || (identity && allowed?.includes(identity.role))) {
      return true;
    }
    throw new Problem(403, 'forbidden', `This needs the role ${allowed?.join(' or ')}.`);
  }
}
